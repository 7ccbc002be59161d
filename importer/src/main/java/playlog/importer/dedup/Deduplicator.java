package playlog.importer.dedup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import playlog.format.PlayFields;
import playlog.format.json.JsonEventWriter;
import playlog.format.json.JsonRecords;
import playlog.model.BulkRemoval;
import playlog.model.CatalogEvent;
import playlog.model.Delete;
import playlog.model.Event;
import playlog.model.Play;
import playlog.model.User;

/**
 * Detects events that equal the latest event with the same identity. Dropping those cannot change what is stored. A
 * play after its delete or erase is not a duplicate, nor is an album's first version after its second.
 */
public final class Deduplicator {
    private final MessageDigest sha256;
    private final ByteBuffer values = ByteBuffer.allocate(JsonRecords.MAX_RECORD_BYTES);
    private final DigestTable states;
    private final Map<UUID, Integer> erasures = new HashMap<>();

    public Deduplicator(long maxBytes) {
        states = new DigestTable(maxBytes);
        try {
            sha256 = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    public boolean isDuplicate(Event event) {
        if (event instanceof BulkRemoval removal) {
            erasures.merge(removal.userId(), 1, Integer::sum);
            return false;
        }
        long state = state(event);
        values.clear();
        identify(event);
        sha256.update(values.flip());
        ByteBuffer identity = ByteBuffer.wrap(sha256.digest());
        return !states.put(identity.getLong(), identity.getLong(), state);
    }

    /** Whether entries were evicted for lack of memory, so that some duplicates may have been missed. */
    public boolean hasEvicted() {
        return states.hasEvicted();
    }

    /** A hash of what the event leaves stored under its identity. */
    private long state(Event event) {
        values.clear();
        if (event instanceof Play play) {
            PlayFields.OUTSIDE_THE_KEY.forEach(field -> put(field.value().apply(play)));
        } else if (!(event instanceof Delete)) {
            values.put(JsonEventWriter.toJson(event));
        }
        return Hashing.farmHashFingerprint64()
                .hashBytes(values.array(), 0, values.position())
                .asLong();
    }

    private void identify(Event event) {
        switch (event) {
            case Play play -> {
                putUser(play.userId());
                play.key().parts().forEach(this::put);
            }
            case Delete(Play play) -> identify(play);
            case User user -> putUser(user.id());
            case CatalogEvent entry -> {
                put(entry.key().getClass().getSimpleName());
                entry.key().parts().forEach(this::put);
            }
            case BulkRemoval _ -> throw new IllegalArgumentException("A bulk removal is never a duplicate");
        }
    }

    /** Includes the user's count of erases and range deletes, so that no event matches one from before them. */
    private void putUser(UUID id) {
        put(id.getMostSignificantBits());
        put(id.getLeastSignificantBits());
        put(erasures.getOrDefault(id, 0));
    }

    /** Each value begins with a tag, so that different lists of values never give the same bytes. */
    private void put(@Nullable Object value) {
        switch (value) {
            case null -> values.put((byte) 0);
            case Number number -> values.put((byte) 1).putLong(number.longValue());
            case Instant instant -> put(instant.toEpochMilli());
            default -> {
                byte[] text = value.toString().getBytes(UTF_8);
                values.put((byte) 2).putInt(text.length).put(text);
            }
        }
    }
}
