from django import template

from game.play.leaderboard import role_picture

register = template.Library()
register.filter(role_picture)
