echo E
