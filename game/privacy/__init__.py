"""What is kept about a child: the page that says so, its download, unused accounts and the owner's log."""
