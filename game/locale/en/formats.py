"""Our English is British, in its dates too. Django finds this module by `FORMAT_MODULE_PATH`."""

from django.conf.locale.en_GB.formats import *  # type: ignore[import-untyped]  # noqa: F403
