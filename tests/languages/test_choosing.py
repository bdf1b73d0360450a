def test_a_browsers_language_is_used(visitor, pseudo):
    assert pseudo("Join a class") in visitor.get("/", {"Accept-Language": "xx"}).text
