package playlog.api.paging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import playlog.api.http.Problem;
import playlog.api.http.QueryParameters;
import playlog.cassandra.select.PageKey;
import playlog.model.PlayKey;

/**
 * A {@link PageKey} as URL-safe text. Its checksum also covers the name of the list it belongs to, so a damaged cursor
 * and one from another list are both refused. It grants nothing and so needs no signature, and any instance can read
 * it.
 */
public final class Cursor {
    private static final int FIXED_BYTES = Long.BYTES + 3 * Integer.BYTES + 3 * Short.BYTES;

    private Cursor() {}

    /** Where the request resumes the list, or null if it has no cursor. */
    public static @Nullable PageKey requested(QueryParameters query, String list) {
        String text = query.cursor();
        if (text == null) {
            return null;
        }
        PageKey pageKey = decode(list, text);
        if (pageKey == null) {
            throw Problem.invalid("cursor", "is damaged or belongs to another query; pass next_cursor unchanged");
        }
        return pageKey;
    }

    static String encode(String list, PageKey pageKey) {
        PlayKey key = pageKey.key();
        List<byte[]> texts = List.of(
                key.albumTitle().getBytes(UTF_8),
                key.title().getBytes(UTF_8),
                key.performer().getBytes(UTF_8));
        int size = FIXED_BYTES;
        for (byte[] text : texts) {
            size += text.length;
        }
        byte[] cursor = new byte[size];
        ByteBuffer bytes = ByteBuffer.wrap(cursor)
                .putLong(key.timestamp().toEpochMilli())
                .putInt(key.albumYear())
                .putInt(key.number());
        texts.forEach(text -> bytes.putShort((short) text.length).put(text));
        CRC32C checksum = new CRC32C();
        checksum.update(list.getBytes(UTF_8));
        checksum.update(cursor, 0, bytes.position());
        bytes.putInt((int) checksum.getValue());
        return Base64.getUrlEncoder().withoutPadding().encodeToString(cursor);
    }

    /** The page key, or null unless the text is exactly what {@link #encode} makes of one for this list. */
    public static @Nullable PageKey decode(String list, String text) {
        try {
            ByteBuffer bytes = ByteBuffer.wrap(Base64.getUrlDecoder().decode(text));
            Instant timestamp = Instant.ofEpochMilli(bytes.getLong());
            int albumYear = bytes.getInt();
            int number = bytes.getInt();
            String albumTitle = text(bytes);
            PageKey pageKey =
                    new PageKey(new PlayKey(timestamp, text(bytes), text(bytes), albumTitle, albumYear, number));
            return encode(list, pageKey).equals(text) ? pageKey : null;
        } catch (IllegalArgumentException | BufferUnderflowException _) {
            return null;
        }
    }

    private static String text(ByteBuffer bytes) {
        byte[] text = new byte[Short.toUnsignedInt(bytes.getShort())];
        bytes.get(text);
        return new String(text, UTF_8);
    }
}
