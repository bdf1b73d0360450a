"""The places behind the stage. Each has a far layer, and a near one that stands in front of the figures."""

from game.art.layers import svg

WIDTH, HEIGHT = 480, 300
PLACES = (
    *("fields", "corridor", "tower"),
    *("dinosaurs", "tomb", "gifts"),
    *("pool", "reef", "abyss"),
    *("launch", "moon", "mothership"),
    *("road", "town", "dungeon", "wilds", "camp", "home"),
)
LAYERS = ("far", "near")


def picture_of(place: str, layer: str) -> str:
    return f"backdrop-{place}-{layer}"


def drawing(name: str) -> str | None:
    if name not in {picture_of(place, layer) for place in PLACES for layer in LAYERS}:
        return None
    ground = '<path fill="#aeddff" d="M0 0h480v300H0z"/><path fill="#86d72f" d="M0 195h480v105H0z"/>'
    return svg(ground if name.endswith("far") else "", WIDTH, HEIGHT)
