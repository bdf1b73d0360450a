from django.urls import path

from game.accounts.views import account, login, signup
from game.web import language

urlpatterns = [
    path("accounts/", account.account_page, name="account"),
    path("accounts/signup/", signup.sign_up, name="signup"),
    path("accounts/login/", login.LogIn.as_view(), name="login"),
    path("accounts/logout/", login.LogOut.as_view(), name="logout"),
    path("accounts/password/", account.ChangePassword.as_view(), name="password"),
    path("accounts/reading/", account.reading_page, name="reading"),
    path("language/", language.switch, name="language"),
    path("invite/<slug:token>/", signup.invitation, name="invitation"),
    path("teach/invite/", signup.invite_teacher, name="invite"),
]
