"""Reading and writing picture and sound, through PyAV."""
