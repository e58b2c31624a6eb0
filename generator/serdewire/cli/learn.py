import click


@click.command("learn")
def command():
    pass
