openapi: 3.0.3
info:
  title: Playlog
  version: "1"
  description: |
    Reads listening histories and the music catalog. Every change is an event on Kafka.

    Items use the events' field names and leave out what is unknown. Text parameters are trimmed and put in NFC, and
    must then match exactly. An unknown or repeated parameter is a 400.
security:
  - {}
  - bearer: []
paths:
  /v1/users/{id}:
    get:
      operationId: getUser
      summary: A user's profile (Q8)
      parameters:
        - $ref: "#/components/parameters/Id"
      responses:
        "200":
          description: The profile.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/User"}
        "404": {$ref: "#/components/responses/NotFound"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/OtherProblem"}
  /v1/users/{id}/plays:
    get:
      operationId: listPlays
      summary: A user's plays (Q9)
      description: |
        Following `next_cursor` yields, exactly once, every play stored before the first page and not since removed.
        A play must match every time and filter that is given. A filtered page reads at most 10,000 plays, so it may be
        short, or empty, and still have a `next_cursor`.

        With `Accept: application/x-ndjson` the answer is every matching play, whatever `limit` says. A failure midway
        closes the connection without the final chunk.
      parameters:
        - $ref: "#/components/parameters/Id"
        - $ref: "#/components/parameters/Month"
        - $ref: "#/components/parameters/Year"
        - $ref: "#/components/parameters/From"
        - $ref: "#/components/parameters/To"
        - $ref: "#/components/parameters/Zone"
        - $ref: "#/components/parameters/PerformerFilter"
        - $ref: "#/components/parameters/AlbumFilter"
        - $ref: "#/components/parameters/TitleFilter"
        - $ref: "#/components/parameters/TrackIdFilter"
        - name: order
          in: query
          description: Newest first, or oldest first.
          schema: {type: string, enum: [desc, asc], default: desc}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: The plays. A user without any gets an empty list.
          content:
            application/json:
              schema:
                type: object
                required: [plays]
                properties:
                  plays: {type: array, maxItems: 1000, items: {$ref: "#/components/schemas/Play"}}
                  next_cursor: {$ref: "#/components/schemas/NextCursor"}
            application/x-ndjson:
              schema:
                type: string
                description: One Play a line, with its `user_id`. Each line can be published again as it is.
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/OtherProblem"}
  /v1/users/{id}/summary:
    get:
      operationId: getSummary
      summary: A user's plays in totals and top lists
      description: |
        Give one of `month`, `year`, `from` with `to`, and `all`. The default is the current month.
        More than 250,000 different tracks or albums are a 422.
      parameters:
        - $ref: "#/components/parameters/Id"
        - $ref: "#/components/parameters/Month"
        - $ref: "#/components/parameters/Year"
        - $ref: "#/components/parameters/From"
        - $ref: "#/components/parameters/To"
        - $ref: "#/components/parameters/Zone"
        - $ref: "#/components/parameters/PerformerFilter"
        - $ref: "#/components/parameters/AlbumFilter"
        - $ref: "#/components/parameters/TitleFilter"
        - $ref: "#/components/parameters/TrackIdFilter"
        - {name: all, in: query, description: The whole history., schema: {type: boolean, enum: [true]}}
        - name: top
          in: query
          description: The length of the top lists. More than 100 is lowered to that.
          schema: {type: integer, minimum: 1, default: 10}
      responses:
        "200":
          description: The summary.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Summary"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/OtherProblem"}
  /v1/users/{id}/recent:
    get:
      operationId: listRecent
      summary: The latest play of each track, album or performer
      description: It looks back over the user's newest 1,000 plays.
      parameters:
        - $ref: "#/components/parameters/Id"
        - {name: of, in: query, schema: {type: string, enum: [tracks, albums, performers], default: tracks}}
        - name: limit
          in: query
          description: The most items. More than 50 is lowered to that.
          schema: {type: integer, minimum: 1, default: 10}
      responses:
        "200":
          description: |
            The plays, newest first. `now_playing` is the newest play, while it has no `played_ms` and its `length` has
            not passed.
          content:
            application/json:
              schema:
                type: object
                required: [recent]
                properties:
                  recent: {type: array, maxItems: 50, items: {$ref: "#/components/schemas/Play"}}
                  now_playing: {$ref: "#/components/schemas/Play"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/OtherProblem"}
  /v1/performers:
    get:
      operationId: getPerformer
      summary: A performer by name (Q1)
      parameters:
        - {name: name, in: query, required: true, schema: {$ref: "#/components/schemas/Text"}}
      responses:
        "200":
          description: The performer.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Performer"}
        "404": {$ref: "#/components/responses/NotFound"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/OtherProblem"}
  /v1/albums:
    get:
      operationId: listAlbums
      summary: Albums by performer (Q2), title (Q3), title and year (Q4) or genre (Q5)
      description: Give exactly one of `performer`, `title` and `genre`.
      parameters:
        - {name: performer, in: query, schema: {$ref: "#/components/schemas/Text"}}
        - {name: title, in: query, schema: {$ref: "#/components/schemas/Text"}}
        - {name: year, in: query, description: Only with `title`., schema: {type: integer, minimum: 0}}
        - {name: genre, in: query, schema: {$ref: "#/components/schemas/Text"}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: The albums, newest first, and by title within a year.
          content:
            application/json:
              schema:
                type: object
                required: [albums]
                properties:
                  albums: {type: array, maxItems: 1000, items: {$ref: "#/components/schemas/Album"}}
                  next_cursor: {$ref: "#/components/schemas/NextCursor"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/OtherProblem"}
  /v1/tracks:
    get:
      operationId: listTracks
      summary: Tracks by title (Q6) or album (Q7)
      description: Give either `title`, or `album_title` and `album_year`.
      parameters:
        - {name: title, in: query, schema: {$ref: "#/components/schemas/Text"}}
        - {name: album_title, in: query, schema: {$ref: "#/components/schemas/Text"}}
        - {name: album_year, in: query, schema: {type: integer, minimum: 0}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: The tracks. Those of a title come newest album first, and those of an album by number.
          content:
            application/json:
              schema:
                type: object
                required: [tracks]
                properties:
                  tracks: {type: array, maxItems: 1000, items: {$ref: "#/components/schemas/Track"}}
                  next_cursor: {$ref: "#/components/schemas/NextCursor"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/OtherProblem"}
  /v1/search:
    get:
      operationId: searchNames
      summary: The catalog's names that begin with a text
      description: Case, accents, punctuation, spaces and a leading "the" do not count, and `&` also matches "and".
      parameters:
        - {name: q, in: query, required: true, schema: {$ref: "#/components/schemas/Text"}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: Each spelling once, whole matches first. Each has rows in one of Q1 to Q7.
          content:
            application/json:
              schema:
                type: object
                required: [results]
                properties:
                  results:
                    type: array
                    maxItems: 1000
                    items:
                      type: object
                      required: [type, name]
                      properties:
                        type: {type: string, enum: [album, genre, performer, track]}
                        name: {$ref: "#/components/schemas/Text"}
                  next_cursor: {$ref: "#/components/schemas/NextCursor"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "503": {$ref: "#/components/responses/Unavailable"}
        default: {$ref: "#/components/responses/OtherProblem"}
  /livez:
    get:
      operationId: getLiveness
      summary: Whether the process answers
      security: []
      responses:
        "200": {$ref: "#/components/responses/PlainText"}
  /readyz:
    get:
      operationId: getReadiness
      summary: Whether Cassandra is connected
      security: []
      responses:
        "200": {$ref: "#/components/responses/PlainText"}
        "503": {$ref: "#/components/responses/PlainText"}
  /metrics:
    get:
      operationId: getMetrics
      summary: Prometheus metrics
      security: []
      responses:
        "200": {$ref: "#/components/responses/PlainText"}
  /openapi.yaml:
    get:
      operationId: getDescription
      summary: This description
      security: []
      responses:
        "200":
          description: The description.
          content:
            application/yaml:
              schema: {type: string}
        default: {$ref: "#/components/responses/OtherProblem"}
components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: The API token reads everything. A user's JWT reads that user's data and the catalog.
  parameters:
    Id:
      name: id
      in: path
      required: true
      description: A UUID, or in a keyspace with text ids any text of up to 256 bytes, percent-encoded.
      schema: {type: string, minLength: 1}
    Month:
      name: month
      in: query
      description: Only plays of this month in `tz`.
      schema: {$ref: "#/components/schemas/Month"}
    Year:
      name: year
      in: query
      description: Only plays of this year in `tz`.
      schema: {type: string, pattern: "^\\d{4}$", example: "2020"}
    From:
      name: from
      in: query
      description: Only plays at or after this timestamp, or this date in `tz`.
      schema: {type: string, example: "2020-09-15"}
    To:
      name: to
      in: query
      description: Only plays before this timestamp, or this date in `tz`.
      schema: {type: string, example: "2020-09-15T21:13:13Z"}
    Zone:
      name: tz
      in: query
      description: An IANA time zone.
      schema: {type: string, default: UTC, example: America/Los_Angeles}
    PerformerFilter:
      name: performer
      in: query
      description: Only plays with exactly this performer.
      schema: {$ref: "#/components/schemas/Text"}
    AlbumFilter:
      name: album_title
      in: query
      description: Only plays with exactly this album title.
      schema: {$ref: "#/components/schemas/Text"}
    TitleFilter:
      name: title
      in: query
      description: Only plays with exactly this title.
      schema: {$ref: "#/components/schemas/Text"}
    TrackIdFilter:
      name: track_id
      in: query
      description: Only plays with exactly this track id.
      schema: {$ref: "#/components/schemas/Text"}
    Limit:
      name: limit
      in: query
      description: The most items in the page. More than 1,000 is lowered to that.
      schema: {type: integer, minimum: 1, default: 50}
    Cursor:
      name: cursor
      in: query
      description: The `next_cursor` of the page before. Repeat that request's other parameters with it.
      schema: {type: string}
  responses:
    BadRequest:
      description: The request cannot be used. `parameter` names the cause.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Unauthorized:
      description: The token is missing, wrong or expired.
      headers:
        WWW-Authenticate: {required: true, schema: {type: string}}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Forbidden:
      description: The token is another user's, or an API without authentication does not know the host name.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    NotFound:
      description: Nothing is stored under that key.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    Unavailable:
      description: Cassandra or the JWT keys cannot be reached, or the API is overloaded.
      headers:
        Retry-After: {required: true, description: Seconds to wait., schema: {type: integer}}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    OtherProblem:
      description: Any other refusal, such as of a request that has a body or is too large.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}
    PlainText:
      description: Plain text without user data.
      content:
        text/plain:
          schema: {type: string}
  schemas:
    Text: {type: string, minLength: 1, description: "Up to 2,048 bytes of UTF-8."}
    Month: {type: string, pattern: "^\\d{4}-(0[1-9]|1[0-2])$", example: 2020-09}
    Count: {type: integer, minimum: 1}
    NextCursor:
      type: string
      pattern: "^[A-Za-z0-9_-]+$"
      description: Opaque, and good on any instance. Absent on the last page.
    User:
      type: object
      required: [id, name]
      properties:
        id: {type: string, minLength: 1}
        name: {$ref: "#/components/schemas/Text"}
    Play:
      type: object
      description: It has a title, a track id or both.
      required: [timestamp]
      properties:
        timestamp: {type: string, format: date-time, description: "When the play began, in UTC."}
        title: {$ref: "#/components/schemas/Text"}
        performer: {$ref: "#/components/schemas/Text"}
        album_title: {$ref: "#/components/schemas/Text"}
        album_year: {type: integer, minimum: 1}
        number: {type: integer, minimum: 1}
        length: {type: integer, minimum: 0, description: The track's length in seconds.}
        played_ms: {type: integer, minimum: 0}
        track_id: {$ref: "#/components/schemas/Text"}
        attributes: {type: object, additionalProperties: true, description: The values that the play was sent with.}
    Performer:
      type: object
      required: [name]
      properties:
        name: {$ref: "#/components/schemas/Text"}
        kind: {type: string, enum: [musician, band]}
        country: {$ref: "#/components/schemas/Text"}
        born: {type: integer}
        died: {type: integer}
        founded: {type: integer}
    Performers:
      type: array
      description: All of an album's performers, where it has several. `performer` is the first.
      minItems: 2
      maxItems: 100
      items: {$ref: "#/components/schemas/Text"}
    Album:
      type: object
      required: [title, year, performer]
      properties:
        title: {$ref: "#/components/schemas/Text"}
        year: {type: integer}
        performer: {$ref: "#/components/schemas/Text"}
        performers: {$ref: "#/components/schemas/Performers"}
        genre: {$ref: "#/components/schemas/Text"}
    Track:
      type: object
      required: [album_title, album_year, number, title]
      properties:
        album_title: {$ref: "#/components/schemas/Text"}
        album_year: {type: integer}
        number: {type: integer}
        title: {$ref: "#/components/schemas/Text"}
        length: {type: integer, minimum: 0, description: In seconds.}
        genre: {type: string, description: "The album's genre, in Q7 only."}
        performer: {type: string, description: "The album's performer, where the catalog has the album."}
        performers: {$ref: "#/components/schemas/Performers"}
    Summary:
      type: object
      description: |
        Skips count towards the totals and the times, but not the top lists or the numbers of different names. Ties go by
        name. `month` is there when the summary is of a month.
      required: [tz, plays, listening_ms, skips, performers, albums, tracks, months, days, hours,
                 top_performers, top_albums, top_tracks]
      properties:
        month: {$ref: "#/components/schemas/Month"}
        tz: {type: string, description: "The zone of the months, days and hours."}
        plays: {type: integer, minimum: 0}
        listening_ms:
          type: integer
          format: int64
          description: The sum over all plays of `played_ms`, else `length`, else 0.
        skips: {type: integer, minimum: 0, description: "Plays whose `played_ms`, else `length`, is under 30 s."}
        performers: {type: integer, minimum: 0}
        albums: {type: integer, minimum: 0}
        tracks: {type: integer, minimum: 0}
        months:
          type: array
          description: The months that have plays, in order.
          items:
            type: object
            required: [month, plays]
            properties:
              month: {$ref: "#/components/schemas/Month"}
              plays: {$ref: "#/components/schemas/Count"}
        hours:
          type: array
          description: The plays that began in each hour of the day, from midnight.
          minItems: 24
          maxItems: 24
          items: {type: integer, minimum: 0}
        days:
          type: array
          description: The days that have plays, in order.
          items:
            type: object
            required: [date, plays]
            properties:
              date: {type: string, format: date}
              plays: {$ref: "#/components/schemas/Count"}
        top_performers:
          type: array
          maxItems: 100
          items:
            type: object
            required: [performer, plays]
            properties:
              performer: {$ref: "#/components/schemas/Text"}
              plays: {$ref: "#/components/schemas/Count"}
        top_albums:
          type: array
          maxItems: 100
          items:
            type: object
            required: [album_title, plays]
            properties:
              album_title: {$ref: "#/components/schemas/Text"}
              album_year: {type: integer, minimum: 1}
              performer: {$ref: "#/components/schemas/Text"}
              plays: {$ref: "#/components/schemas/Count"}
        top_tracks:
          type: array
          maxItems: 100
          items:
            type: object
            description: A track without a title has its id instead.
            required: [plays]
            properties:
              track_id: {$ref: "#/components/schemas/Text"}
              title: {$ref: "#/components/schemas/Text"}
              performer: {$ref: "#/components/schemas/Text"}
              plays: {$ref: "#/components/schemas/Count"}
    Problem:
      type: object
      description: An RFC 9457 problem document.
      required: [type, title, status, detail]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        parameter: {type: string, description: The parameter at fault.}
