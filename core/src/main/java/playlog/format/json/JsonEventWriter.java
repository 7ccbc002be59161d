package playlog.format.json;

import static java.time.ZoneOffset.UTC;

import com.ethlo.time.ITU;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import playlog.format.Field;
import playlog.format.PlayFields;
import playlog.model.Album;
import playlog.model.AlbumKey;
import playlog.model.Attributes;
import playlog.model.CatalogDelete;
import playlog.model.CatalogKey;
import playlog.model.Delete;
import playlog.model.DeleteRange;
import playlog.model.Erase;
import playlog.model.Event;
import playlog.model.Performer;
import playlog.model.PerformerKey;
import playlog.model.Play;
import playlog.model.Track;
import playlog.model.TrackKey;
import playlog.model.User;

/** Writes events, and the API's items, which share their field names. What is unknown is left out. */
public final class JsonEventWriter {
    public static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .build();

    /** Encoded once, since a page repeats each for every item. */
    private static final Map<Field, SerializedString> NAMES =
            Maps.immutableEnumMap(Maps.toMap(EnumSet.allOf(Field.class), field -> new SerializedString(field.key())));

    private final JsonGenerator json;

    /** Writes fields into an object that the caller has started and will end. */
    public JsonEventWriter(JsonGenerator json) {
        this.json = json;
    }

    /** The event as a record's value. */
    public static byte[] toJson(Event event) {
        ByteArrayBuilder bytes = new ByteArrayBuilder(256);
        try (JsonGenerator json = JSON.createGenerator(bytes)) {
            json.writeStartObject();
            new JsonEventWriter(json).event(event);
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** Everything needed to publish the event. */
    public void event(Event event) throws IOException {
        switch (event) {
            case Play play -> {
                text(Field.USER_ID, play.user().toString());
                item(play);
            }
            case Delete(Play play) -> {
                text(Field.TYPE, "delete");
                event(play);
            }
            case Erase erase -> {
                text(Field.TYPE, "erase");
                text(
                        erase.byKey() ? Field.USER_KEY : Field.USER_ID,
                        erase.user().toString());
            }
            case DeleteRange range -> {
                text(Field.TYPE, "delete");
                text(Field.USER_ID, range.user().toString());
                instant(Field.FROM, range.from());
                instant(Field.TO, range.to());
            }
            case User user -> item(user);
            case Performer performer -> {
                text(Field.TYPE, "performer");
                item(performer);
            }
            case Album album -> {
                text(Field.TYPE, "album");
                key(album.key());
                if (album.performers().size() == 1) {
                    text(Field.PERFORMER, album.performer());
                } else {
                    name(Field.PERFORMER);
                    texts(album.performers());
                }
                text(Field.GENRE, album.genre());
            }
            case Track track -> {
                text(Field.TYPE, "track");
                item(track);
            }
            case CatalogDelete(CatalogKey key) -> {
                text(
                        Field.TYPE,
                        switch (key) {
                            case PerformerKey _ -> "performer";
                            case AlbumKey _ -> "album";
                            case TrackKey _ -> "track";
                        });
                key(key);
                name(Field.DELETED);
                json.writeBoolean(true);
            }
        }
    }

    public void item(Play play) throws IOException {
        for (PlayFields.Accessor accessor : PlayFields.ALL) {
            switch (accessor.value().apply(play)) {
                case null -> {}
                case String text -> text(accessor.field(), text);
                case Instant instant -> instant(accessor.field(), instant);
                case Attributes attributes -> {
                    name(accessor.field());
                    json.writeRawValue(attributes.toString());
                }
                case Object number -> number(accessor.field(), (Integer) number);
            }
        }
    }

    public void item(User user) throws IOException {
        text(Field.ID, user.user().toString());
        text(Field.NAME, user.name());
    }

    public void item(Performer performer) throws IOException {
        key(performer.key());
        text(Field.KIND, performer.kind());
        text(Field.COUNTRY, performer.country());
        number(Field.BORN, performer.born());
        number(Field.DIED, performer.died());
        number(Field.FOUNDED, performer.founded());
    }

    public void item(Album album) throws IOException {
        key(album.key());
        performersOf(album);
        text(Field.GENRE, album.genre());
    }

    public void item(Track track) throws IOException {
        key(track.key());
        text(Field.TITLE, track.title());
        number(Field.LENGTH, track.length());
    }

    /** As an item has them: the first, and all of them too where there are several. */
    public void performersOf(Album album) throws IOException {
        text(Field.PERFORMER, album.performer());
        if (album.performers().size() > 1) {
            json.writeFieldName("performers");
            texts(album.performers());
        }
    }

    private void key(CatalogKey key) throws IOException {
        switch (key) {
            case PerformerKey(String name) -> text(Field.NAME, name);
            case AlbumKey(String title, int year) -> {
                text(Field.TITLE, title);
                number(Field.YEAR, year);
            }
            case TrackKey(AlbumKey album, int number) -> {
                text(Field.ALBUM_TITLE, album.title());
                number(Field.ALBUM_YEAR, album.year());
                number(Field.NUMBER, number);
            }
        }
    }

    private void texts(List<String> texts) throws IOException {
        json.writeArray(texts.toArray(String[]::new), 0, texts.size());
    }

    /** Writes what {@link Instant#toString} would, which is too slow for a page of plays. */
    private void instant(Field field, Instant instant) throws IOException {
        OffsetDateTime time = instant.atOffset(UTC);
        char[] text = new char[ITU.MAX_FORMAT_LENGTH];
        int length = ITU.formatUtc(time, time.getNano() == 0 ? 0 : 3, text, 0);
        name(field);
        json.writeString(text, 0, length);
    }

    private void name(Field field) throws IOException {
        json.writeFieldName(NAMES.get(field));
    }

    private void text(Field field, @Nullable String text) throws IOException {
        if (text != null && !text.isEmpty()) {
            name(field);
            json.writeString(text);
        }
    }

    private void number(Field field, @Nullable Integer number) throws IOException {
        if (number != null) {
            name(field);
            json.writeNumber(number);
        }
    }
}
