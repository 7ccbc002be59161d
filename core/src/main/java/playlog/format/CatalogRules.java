package playlog.format;

import static playlog.format.Field.ALBUM_TITLE;
import static playlog.format.Field.ALBUM_YEAR;
import static playlog.format.Field.BORN;
import static playlog.format.Field.COUNTRY;
import static playlog.format.Field.DELETED;
import static playlog.format.Field.DIED;
import static playlog.format.Field.FOUNDED;
import static playlog.format.Field.GENRE;
import static playlog.format.Field.KIND;
import static playlog.format.Field.LENGTH;
import static playlog.format.Field.NAME;
import static playlog.format.Field.NUMBER;
import static playlog.format.Field.PERFORMER;
import static playlog.format.Field.TITLE;
import static playlog.format.Field.TYPE;
import static playlog.format.Field.YEAR;

import com.google.common.base.Utf8;
import java.util.List;
import org.jspecify.annotations.Nullable;
import playlog.model.Album;
import playlog.model.AlbumKey;
import playlog.model.CatalogDelete;
import playlog.model.CatalogEvent;
import playlog.model.CatalogKey;
import playlog.model.Performer;
import playlog.model.PerformerKey;
import playlog.model.Track;
import playlog.model.TrackKey;

/** Which fields make which event of the catalog, and the rules between fields. */
public final class CatalogRules {
    /** Each performer's row of an album holds the whole list, and a page holds a thousand rows. */
    private static final int MAX_PERFORMERS = 100;

    private static final int MAX_PERFORMERS_BYTES = 4096;

    private CatalogRules() {}

    public static CatalogEvent event(RawFields fields) throws InvalidEventException {
        String type = fields.requiredText(TYPE);
        boolean deleted = fields.flag(DELETED);
        return switch (type) {
            case "performer" ->
                deleted
                        ? delete(fields, new PerformerKey(fields.requiredText(NAME)), TITLE, YEAR, ALBUM_TITLE, NUMBER)
                        : performer(fields);
            case "album" -> {
                AlbumKey key = new AlbumKey(fields.requiredText(TITLE), fields.requiredWhole(YEAR));
                yield deleted
                        ? delete(fields, key, ALBUM_TITLE, NUMBER)
                        : new Album(
                                key.title(),
                                key.year(),
                                performers(fields.requiredTexts(PERFORMER)),
                                fields.optionalText(GENRE));
            }
            case "track" -> {
                AlbumKey album = new AlbumKey(fields.requiredText(ALBUM_TITLE), fields.requiredWhole(ALBUM_YEAR));
                int number = fields.requiredWhole(NUMBER);
                yield deleted
                        ? delete(fields, new TrackKey(album, number))
                        : new Track(
                                album.title(),
                                album.year(),
                                number,
                                fields.requiredText(TITLE),
                                fields.rounded(LENGTH));
            }
            default -> throw new InvalidEventException(TYPE, "must be performer, album or track");
        };
    }

    /** An album's performers, each at its first place. */
    public static List<String> performers(List<String> names) throws InvalidEventException {
        List<String> distinct = names.stream().distinct().toList();
        if (distinct.size() > MAX_PERFORMERS) {
            throw new InvalidEventException(
                    PERFORMER, "lists " + distinct.size() + " names; the limit is " + MAX_PERFORMERS);
        }
        int bytes = distinct.stream().mapToInt(Utf8::encodedLength).sum();
        if (bytes > MAX_PERFORMERS_BYTES) {
            throw new InvalidEventException(
                    PERFORMER, "lists " + bytes + " bytes of names; the limit is " + MAX_PERFORMERS_BYTES);
        }
        return distinct;
    }

    /** A delete that also has the key of a narrower entry may be meant for that one. */
    private static CatalogDelete delete(RawFields fields, CatalogKey key, Field... narrower)
            throws InvalidEventException {
        for (Field field : narrower) {
            if (fields.has(field)) {
                throw new InvalidEventException(
                        DELETED, "cannot go with " + field.key() + ", as it removes the whole " + fields.text(TYPE));
            }
        }
        return new CatalogDelete(key);
    }

    private static Performer performer(RawFields fields) throws InvalidEventException {
        Performer performer = new Performer(
                fields.requiredText(NAME),
                fields.optionalText(KIND),
                fields.optionalText(COUNTRY),
                fields.optionalWhole(BORN),
                fields.optionalWhole(DIED),
                fields.optionalWhole(FOUNDED));
        switch (fields.text(KIND)) {
            case Performer.BAND -> {
                forbid(BORN, performer.born(), "a band has no birth year");
                forbid(DIED, performer.died(), "a band has no year of death");
            }
            case Performer.MUSICIAN -> forbid(FOUNDED, performer.founded(), "a musician has no founding year");
            case "" -> {}
            default -> throw new InvalidEventException(KIND, "must be musician or band");
        }
        return performer;
    }

    private static void forbid(Field field, @Nullable Integer year, String problem) throws InvalidEventException {
        if (year != null) {
            throw new InvalidEventException(field, problem);
        }
    }
}
