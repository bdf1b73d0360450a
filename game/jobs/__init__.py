"""Long work: the processes that do it, the folders that they share with the web server, and its progress."""
