package playlog.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import playlog.model.UserId;

/** The two kinds of user id, of which a keyspace has one. */
public enum UserIdType implements UserIds {
    UUID {
        @Override
        public @Nullable UserId parse(String text) {
            UUID key = Uuids.parse(text);
            return key == null ? null : new UserId(key);
        }

        @Override
        public @Nullable UserId parseField(String text) {
            return parse(text.strip());
        }

        @Override
        public String rule() {
            return "must be a UUID in its 36-character form, unless the keyspace is created with `schema --user-ids text`";
        }
    },

    /** Every key is derived, also that of an id which spells a UUID. Otherwise an id could equal another user's key. */
    TEXT {
        @Override
        public @Nullable UserId parse(String text) {
            byte[] name = text.getBytes(UTF_8);
            // Half a surrogate pair is encoded as "?", which is another user's id.
            boolean valid = !text.isBlank() && name.length <= MAX_TEXT_BYTES && new String(name, UTF_8).equals(text);
            return valid ? new UserId(nameBasedUuid(name), text) : null;
        }

        @Override
        public String rule() {
            return "must be text of 1 to " + MAX_TEXT_BYTES + " bytes in UTF-8";
        }
    };

    private static final int MAX_TEXT_BYTES = 256;

    /** Stored keys depend on this, and docs/events.md states it. */
    private static final byte[] NAMESPACE = HexFormat.of().parseHex("6f1b9a523c0e4d7b9a415e2c8d07b3f6");

    /** As {@code --user-ids} spells it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** A version 5 UUID, by RFC 9562. */
    private static UUID nameBasedUuid(byte[] name) {
        MessageDigest sha1;
        try {
            sha1 = MessageDigest.getInstance("SHA-1");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
        sha1.update(NAMESPACE);
        ByteBuffer hash = ByteBuffer.wrap(sha1.digest(name));
        return new UUID((hash.getLong() & ~0xf000L) | 0x5000L, (hash.getLong() & (-1L >>> 2)) | Long.MIN_VALUE);
    }
}
