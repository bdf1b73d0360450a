"""The pictures in full colour. Each is put together as SVG when it is first asked for, and is known by a name."""
