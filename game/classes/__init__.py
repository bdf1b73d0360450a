"""The class page, the projector, contests, co-teachers, joining and the end of the year."""
