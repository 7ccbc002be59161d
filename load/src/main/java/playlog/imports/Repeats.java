package playlog.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import playlog.event.Album;
import playlog.event.Delete;
import playlog.event.Erase;
import playlog.event.Event;
import playlog.event.EventWriter;
import playlog.event.Fields;
import playlog.event.Performer;
import playlog.event.Play;
import playlog.event.Track;
import playlog.event.User;

/**
 * Finds the events that only repeat the last word on their identity. Leaving those out cannot change what is stored: a
 * play after its delete or erase, or an album's first version after its second, is not among them.
 */
final class Repeats {
    /** No play has this state, since its two numbers are never below -1. */
    private static final long DELETED = Long.MIN_VALUE;

    private final MessageDigest sha256;
    private final ByteBuffer identity = ByteBuffer.allocate(4 * Fields.MAX_TEXT_BYTES);
    private final StateTable states;
    private final Map<UUID, Integer> erasures = new HashMap<>();

    Repeats(long maxBytes) {
        states = new StateTable(maxBytes);
        try {
            sha256 = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    boolean changesNothing(Event event) {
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
        return holds(ByteBuffer.wrap(sha256.digest(EventWriter.toJson(event))).getLong());
    }

    /** Whether memory ran short, so that some repeats may have been taken for new. */
    boolean hasForgotten() {
        return states.hasForgotten();
    }

    private void identify(Play play) {
        text("play").user(play.userId()).number(play.timestamp().toEpochMilli());
        text(play.title()).text(play.performer()).text(play.albumTitle());
        number(play.albumYear()).number(play.number());
    }

    /** An erase makes all of its user's identities new. */
    private Repeats user(UUID id) {
        return number(id.getMostSignificantBits())
                .number(id.getLeastSignificantBits())
                .number(erasures.getOrDefault(id, 0));
    }

    private Repeats text(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        identity.putShort((short) bytes.length).put(bytes);
        return this;
    }

    private Repeats number(long number) {
        identity.putLong(number);
        return this;
    }

    private boolean holds(long state) {
        sha256.update(identity.flip());
        ByteBuffer digest = ByteBuffer.wrap(sha256.digest());
        return !states.change(digest.getLong(), digest.getLong(), state);
    }
}
