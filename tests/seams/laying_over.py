import shutil
from contextlib import closing

from rpgsite.bootstrap import CHECKOUT
from tests.servers import Site


def site_with(new_files, project, template_site):
    """A copy of the project with these files added, and none changed."""
    for name in ("game", "rpgsite", "templates"):
        shutil.copytree(CHECKOUT / name, project / name)
    for name in ("manage.py", "pyproject.toml"):
        shutil.copy(CHECKOUT / name, project)
    for file in filter(lambda path: path.suffix in (".py", ".jinja"), new_files.rglob("*")):
        target = project / file.relative_to(new_files)
        assert not target.exists()
        target.parent.mkdir(exist_ok=True)
        shutil.copy(file, target)
    return closing(Site(project / "data", template_site, project=project))
