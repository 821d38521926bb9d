"""What is kept on disk: the project file and the analysis cache."""
