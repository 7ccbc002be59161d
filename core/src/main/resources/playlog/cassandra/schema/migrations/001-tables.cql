-- Q1
CREATE TABLE IF NOT EXISTS $keyspace.performers (
    name text,
    type text,
    country text,
    born int,
    died int,
    founded int,
    PRIMARY KEY ((name))
) WITH $options;

-- Q2
CREATE TABLE IF NOT EXISTS $keyspace.albums_by_performer (
    performer text,
    year int,
    title text,
    genre text,
    PRIMARY KEY ((performer), year, title)
) WITH CLUSTERING ORDER BY (year DESC, title ASC)
    AND $options;

-- Q3, Q4
CREATE TABLE IF NOT EXISTS $keyspace.albums_by_title (
    title text,
    year int,
    performer text,
    genre text,
    PRIMARY KEY ((title), year)
) WITH CLUSTERING ORDER BY (year DESC)
    AND $options;

-- Q5
CREATE TABLE IF NOT EXISTS $keyspace.albums_by_genre (
    genre text,
    year int,
    title text,
    performer text,
    PRIMARY KEY ((genre), year, title)
) WITH CLUSTERING ORDER BY (year DESC, title ASC)
    AND $options;

-- Q6
CREATE TABLE IF NOT EXISTS $keyspace.tracks_by_title (
    title text,
    album_year int,
    album_title text,
    number int,
    length int,
    PRIMARY KEY ((title), album_year, album_title, number)
) WITH CLUSTERING ORDER BY (album_year DESC, album_title ASC, number ASC)
    AND $options;

-- Q7
CREATE TABLE IF NOT EXISTS $keyspace.tracks_by_album (
    album_title text,
    album_year int,
    number int,
    title text,
    length int,
    genre text STATIC,
    PRIMARY KEY ((album_title, album_year), number)
) WITH CLUSTERING ORDER BY (number ASC)
    AND $options;

-- Q8
CREATE TABLE IF NOT EXISTS $keyspace.users (
    id uuid,
    name text,
    PRIMARY KEY ((id))
) WITH $options;

-- Q9. Every clustering column descends, so one tuple comparison resumes a page inside a tie.
CREATE TABLE IF NOT EXISTS $keyspace.tracks_by_user (
    id uuid,
    month date,
    timestamp timestamp,
    album_title text,
    album_year int,
    number int,
    title text,
    performer text,
    length int,
    played_ms int,
    PRIMARY KEY ((id, month), timestamp, album_title, album_year, number, title, performer)
) WITH CLUSTERING ORDER BY (timestamp DESC, album_title DESC, album_year DESC, number DESC, title DESC, performer DESC)
    AND $options;

-- Lets Q9 jump over empty months.
CREATE TABLE IF NOT EXISTS $keyspace.months_by_user (
    id uuid,
    month date,
    PRIMARY KEY ((id), month)
) WITH CLUSTERING ORDER BY (month DESC)
    AND $options;

-- One row for each schema version that was applied in full.
CREATE TABLE IF NOT EXISTS $keyspace.schema_versions (
    version int,
    PRIMARY KEY ((version))
) WITH $options;
