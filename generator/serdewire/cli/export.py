import click


@click.command("export")
def command():
    pass
