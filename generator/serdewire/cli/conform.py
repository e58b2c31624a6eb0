import click


@click.command("conform")
def command():
    pass
