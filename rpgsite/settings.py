"""Django settings. What a site may change comes from the environment: see docs/settings.md."""

from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import jinja2

from game.errors import SetupError
from game.i18n import po_files
from game.web import addresses
from game.web.reach import Reach
from rpgsite import environment as env
from rpgsite import school_sign_in

PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = env.data_folder()
# If none is given, rpgsite/data_folder.py supplies one. On PostgreSQL, game/upkeep/sharing.py then replaces that.
SECRET_KEY = env.text("RPGSITE_SECRET_KEY")
SECRET_KEY_IS_GIVEN = bool(SECRET_KEY)
DEBUG = env.flag("RPGSITE_DEBUG")
DATABASES = {"default": env.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
MOST_DAYS_TO_KEEP = 100_000  # many more, and the date would be before the year 1
PRUNE_AFTER_DAYS = env.number("RPGSITE_PRUNE_AFTER_DAYS", 0, MOST_DAYS_TO_KEEP)  # 0 switches pruning off
SECOND_BACKUP_DIR = env.second_backup_folder()

# Where the site is

SITE_URL = env.site_url()
REACH = Reach.of_environment()
TRUST_PROXY = env.flag("RPGSITE_TRUST_PROXY")
SITE_HOSTS = [".localhost", "127.0.0.1", "[::1]", *env.text("RPGSITE_HOSTS").replace(",", " ").split()]
SITE_HOSTS.append(REACH.own_host)
if REACH.lan:
    SITE_HOSTS += [*addresses.machine_names(), *(each.host for each in addresses.lan_addresses())]
if SITE_URL:
    SITE_HOSTS.append(urlsplit(SITE_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
# ALLOWED_HOSTS takes no IP ranges, so on a LAN rpgsite.middleware.gatekeeper checks the host instead.
ALLOWED_HOSTS = ["*"] if REACH.lan else SITE_HOSTS
if TRUST_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
if SITE_URL.startswith("https:"):
    if not TRUST_PROXY:
        raise SetupError("An https RPGSITE_URL needs a reverse proxy, and RPGSITE_TRUST_PROXY=1.")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers refuse it over plain HTTP, with an error
if REACH.is_https:
    # Cookies are shared by all of a host's ports. The plain HTTP port can neither read nor replace `__Host-` ones.
    SESSION_COOKIE_NAME, CSRF_COOKIE_NAME = "__Host-sessionid", "__Host-csrftoken"
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
# `check --deploy` says these in plain words: no HTTPS, and so no HSTS or secure cookies; and debug pages.
SILENCED_SYSTEM_CHECKS = [f"security.W{number:03}" for number in (4, 8, 12, 16, 18)]

# Guards

CLASSES_ONLY = env.flag("RPGSITE_CLASSES_ONLY") if env.text("RPGSITE_CLASSES_ONLY") else None  # None: the owner decides
SIGNUPS_PER_HOUR = env.number("RPGSITE_SIGNUPS_PER_HOUR", 2000)
WORLDS_PER_TEACHER = env.number("RPGSITE_WORLDS_PER_TEACHER", 100)
MEDIA_MB_PER_TEACHER = env.number("RPGSITE_MEDIA_MB_PER_TEACHER", 500)
MAX_REQUEST_BYTES = 8 * 1024 * 1024  # a 5 MB sheet, encoded in the form that confirms it
MAX_UPLOAD_BYTES = 110 * 1024 * 1024  # a teacher's 100 MB of pictures. It goes to a temporary file
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = MAX_REQUEST_BYTES
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000  # a plan has two for each topic that its class could use
DATA_UPLOAD_MAX_NUMBER_FILES = 30  # an editor's pictures

INSTALLED_APPS = [
    "rpgsite",
    "game",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "axes",
]
MIDDLEWARE = [
    "rpgsite.middleware.gatekeeper",
    "django.middleware.security.SecurityMiddleware",
    "rpgsite.middleware.CompressPages",
    "rpgsite.static.VersionedFiles",
    "rpgsite.pictures.serve_pictures",
    "rpgsite.middleware.private_pages",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "game.web.long_work.LongWork",
    "django.middleware.csrf.CsrfViewMiddleware",
    "rpgsite.middleware.FindAccount",
    "game.accounts.ways_in.end_withdrawn_logins",
    "game.web.language.in_the_readers_language",
    "game.web.request_size.refuse_long_forms",
    "django.contrib.messages.middleware.MessageMiddleware",
    "game.accounts.staff_https.keep_staff_on_https",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "game.web.refusals.ExplainRefusals",
    "game.web.redirects.back_to_the_form",
    "game.accounts.middleware.redirect_home_if_next_is_refused",
    "game.accounts.middleware.after_logging_in",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "rpgsite.urls"
WSGI_APPLICATION = "rpgsite.wsgi.application"

# Pages

# An installed wheel has the templates inside this package. A clone has them beside it.
TEMPLATE_DIR = PACKAGE_DIR / "templates" if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATE_DIR],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.i18n",
                "game.templatetags.form_tags",
                "game.templatetags.fragments",
                "game.templatetags.jinja",
                "game.templatetags.picture_tags",
                "game.templatetags.switch_tags",
                "game.templatetags.world_tags",
                "game.templatetags.formatting",
            ],
            "loaders": [
                (
                    "django.template.loaders.cached.Loader",
                    ["rpgsite.loaders.Unindented", "django.template.loaders.app_directories.Loader"],
                )
            ],
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [TEMPLATE_DIR],
        "OPTIONS": {
            "environment": "game.templatetags.jinja.environment",
            "extensions": ["jinja2.ext.i18n", "rpgsite.loaders.UnindentedJinja"],
            "undefined": jinja2.Undefined,  # an undefined variable renders as blank, even with DEBUG
        },
    },
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"  # logging out drops them
LANGUAGE_CODE = "en"  # for commands and downloads. Pages fall back on SITE_LANGUAGE
FORMAT_MODULE_PATH = "game.locale"
LANGUAGES = [(code, po_files.own_name(code)) for code in ("en", *po_files.translated())]
SITE_LANGUAGE = env.language([code for code, _name in LANGUAGES])
LOCALE_PATHS = [DATA_DIR / "languages"]
TIME_ZONE = env.time_zone()
STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "rpgsite.static.VersionedStorage"},
}
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else 7 * 24 * 3600

# Accounts

AUTH_USER_MODEL = "game.Account"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "game.accounts.sessions.AccountBackend"]
SESSION_ENGINE = "game.accounts.sessions"
PASSWORD_HASHERS = ["rpgsite.hashers.ClassroomArgon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword")
]
OIDC = school_sign_in.from_environment()
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
# Computers are shared, so a login ends when the browser closes, or after a school day.
SESSION_EXPIRE_AT_BROWSER_CLOSE = True
SESSION_COOKIE_AGE = 12 * 3600
CSRF_COOKIE_AGE = None
CSRF_FAILURE_VIEW = "game.web.errors.old_form"

AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]  # a whole school shares one address
AXES_USERNAME_CALLABLE = "game.accounts.lockouts.account_key"
AXES_CLIENT_IP_CALLABLE = "game.web.limits.client_address"
AXES_LOCKOUT_CALLABLE = "game.accounts.views.login.locked_out"
AXES_HANDLER = "game.accounts.lockouts.DiscreetHandler"
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = AXES_VERBOSE = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "axes": {"level": "ERROR"},  # its warnings name children and their addresses
    },
}
