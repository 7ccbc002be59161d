package playlog.importer.dedup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import playlog.format.RawFields;
import playlog.format.json.JsonEventWriter;
import playlog.model.Album;
import playlog.model.Delete;
import playlog.model.Erase;
import playlog.model.Event;
import playlog.model.Performer;
import playlog.model.Play;
import playlog.model.Track;
import playlog.model.User;

/**
 * Finds the events that only repeat the last word on their identity. Leaving those out cannot change what is stored: a
 * play after its delete or erase, or an album's first version after its second, is not among them.
 */
public final class Deduplicator {
    /** No play has this state, since its two numbers are never below -1. */
    private static final long DELETED = Long.MIN_VALUE;

    private final MessageDigest sha256;
    private final ByteBuffer identity = ByteBuffer.allocate(4 * RawFields.MAX_TEXT_BYTES);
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

    public boolean changesNothing(Event event) {
        identity.clear();
        if (event instanceof Erase erase) {
            erasures.merge(erase.userId(), 1, Integer::sum);
            return false;
        }
        if (event instanceof Play play) {
            identify(play);
            return holds(((long) requireNonNullElse(play.length(), -1) << 32)
                    | Integer.toUnsignedLong(requireNonNullElse(play.playedMs(), -1)));
        }
        if (event instanceof Delete delete) {
            identify(delete.play());
            return holds(DELETED);
        }
        if (event instanceof User user) {
            text("user").user(user.id());
        } else if (event instanceof Performer performer) {
            text("performer").text(performer.name());
        } else if (event instanceof Album album) {
            text("album").text(album.title()).number(album.year());
        } else if (event instanceof Track track) {
            text("track").text(track.albumTitle()).number(track.albumYear()).number(track.number());
        }
        return holds(
                ByteBuffer.wrap(sha256.digest(JsonEventWriter.toJson(event))).getLong());
    }

    /** Whether memory ran short, so that some repeats may have been taken for new. */
    public boolean hasForgotten() {
        return states.hasForgotten();
    }

    private void identify(Play play) {
        text("play").user(play.userId()).number(play.timestamp().toEpochMilli());
        text(play.title()).text(play.performer()).text(play.albumTitle());
        number(play.albumYear()).number(play.number());
    }

    /** An erase makes all of its user's identities new. */
    private Deduplicator user(UUID id) {
        return number(id.getMostSignificantBits())
                .number(id.getLeastSignificantBits())
                .number(erasures.getOrDefault(id, 0));
    }

    private Deduplicator text(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        identity.putShort((short) bytes.length).put(bytes);
        return this;
    }

    private Deduplicator number(long number) {
        identity.putLong(number);
        return this;
    }

    private boolean holds(long state) {
        sha256.update(identity.flip());
        ByteBuffer digest = ByteBuffer.wrap(sha256.digest());
        return !states.change(digest.getLong(), digest.getLong(), state);
    }
}
