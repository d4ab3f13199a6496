"""The database's tables. docs/files.md says what the columns of `games` and `saves` hold."""

APPLICATION_ID = int.from_bytes(b"Pnrs")

#: The statements that make each version out of the one before. To store something new, add a step,
#: and never edit one that was released. The checks keep garbled rows out of a salvaged database.
STEPS = (
    (
        """CREATE TABLE games (
            number INTEGER PRIMARY KEY,
            key TEXT NOT NULL UNIQUE,
            game_id TEXT NOT NULL,
            finished REAL NOT NULL CHECK (typeof(finished) = 'real'),
            kind TEXT NOT NULL,
            tiles INTEGER NOT NULL,
            mines INTEGER NOT NULL,
            won INTEGER NOT NULL CHECK (won IN (0, 1)),
            seconds REAL NOT NULL CHECK (seconds BETWEEN 0 AND 1e16),
            bbbv INTEGER NOT NULL CHECK (bbbv BETWEEN 0 AND 1e16),
            clicks INTEGER NOT NULL,
            unranked TEXT,
            counted INTEGER NOT NULL,
            board TEXT NOT NULL,
            code TEXT,
            day TEXT,
            aids TEXT,
            on_time INTEGER
        )""",
        "CREATE INDEX games_by_id ON games (game_id)",
        "CREATE INDEX games_by_time ON games (finished)",
        # It holds all that the statistics read.
        "CREATE INDEX games_by_kind ON games (kind, counted, won, unranked, seconds, bbbv, clicks)",
        "CREATE INDEX games_by_board ON games (board)",
        "CREATE TABLE saves (key TEXT NOT NULL PRIMARY KEY, save BLOB NOT NULL)",
        # The highest `place` comes back first. `key` is that of its save, and `progress` is
        # as `shelf.progress` gives it.
        """CREATE TABLE unfinished (
            game_id TEXT NOT NULL PRIMARY KEY,
            key TEXT NOT NULL,
            place INTEGER NOT NULL CHECK (typeof(place) = 'integer'),
            progress INTEGER NOT NULL
        )""",
        # Each daily board that was opened: its latest game's id, whether that was on its day,
        # and whether it had a move or more than a glance.
        """CREATE TABLE days (
            day TEXT NOT NULL PRIMARY KEY,
            game TEXT NOT NULL DEFAULT '',
            opened_on_time INTEGER NOT NULL DEFAULT 0,
            tried INTEGER NOT NULL DEFAULT 0
        )""",
        # Those passed.
        "CREATE TABLE lessons (name TEXT NOT NULL PRIMARY KEY)",
        # What statistics.json held beyond the rows of `games`. It had every game up to the time
        # `until`. Counts are added, bests compared, and `streak` stands right after `after_game`.
        """CREATE TABLE carried_records (
            kind TEXT NOT NULL PRIMARY KEY,
            played INTEGER NOT NULL CHECK (played BETWEEN 0 AND 1e16),
            won INTEGER NOT NULL CHECK (won BETWEEN -1e16 AND 1e16),
            best_seconds REAL CHECK (best_seconds BETWEEN 0 AND 1e16),
            best_bbbv_per_second REAL CHECK (best_bbbv_per_second BETWEEN 0 AND 1e16),
            streak INTEGER NOT NULL CHECK (streak BETWEEN 0 AND 1e16),
            best_streak INTEGER NOT NULL CHECK (best_streak BETWEEN 0 AND 1e16),
            after_game INTEGER NOT NULL,
            until REAL NOT NULL
        )""",
        # The games that it named, which do not count again.
        "CREATE TABLE carried_ids (game_id TEXT NOT NULL PRIMARY KEY)",
        # Daily wins that no row of `games` gives. Each comes before its day's rows.
        """CREATE TABLE carried_wins (
            day TEXT NOT NULL PRIMARY KEY,
            tenths INTEGER NOT NULL,
            aids TEXT NOT NULL,
            code TEXT NOT NULL,
            on_time INTEGER NOT NULL
        )""",
    ),
    (
        "ALTER TABLE games ADD COLUMN clean INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD COLUMN mistakes INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE games ADD COLUMN gambles INTEGER",
        "ALTER TABLE games ADD COLUMN campaign TEXT",
        "DROP INDEX games_by_kind",
        """CREATE INDEX games_by_kind
            ON games (kind, counted, won, unranked, seconds, bbbv, clicks, clean)""",
        "ALTER TABLE lessons ADD COLUMN clean INTEGER NOT NULL DEFAULT 0",
        # Each of the campaign's puzzles that was opened, and its latest game's id.
        "CREATE TABLE campaign (name TEXT NOT NULL PRIMARY KEY, game TEXT NOT NULL)",
    ),
)
