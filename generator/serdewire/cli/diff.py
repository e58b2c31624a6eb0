import click


@click.command("diff")
def command():
    pass
