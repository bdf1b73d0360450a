"""Teachers' topics and questions: importing, switching on, downloading and sending."""
