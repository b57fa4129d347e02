"""An event store on Redis streams, for any aggregate. It knows no table and no game."""
