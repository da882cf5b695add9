"""Reading each kind of file that a player may have into `Line`s. `files` says which kind it is."""
