package playlog.format;

import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Parses UUIDs in their 36-character form only. {@link UUID#fromString} alone would also take "1-2-3-4-5". */
public final class Uuids {

    private Uuids() {}

    public static @Nullable UUID parse(String text) {
        if (text.length() != 36
                || text.charAt(8) != '-'
                || text.charAt(13) != '-'
                || text.charAt(18) != '-'
                || text.charAt(23) != '-') {
            return null;
        }
        try {
            return new UUID(
                    hex(text, 0, 8) << 32 | hex(text, 9, 13) << 16 | hex(text, 14, 18),
                    hex(text, 19, 23) << 48 | hex(text, 24, 36));
        } catch (NumberFormatException _) {
            return null;
        }
    }

    private static long hex(String text, int from, int to) {
        return HexFormat.fromHexDigitsToLong(text, from, to);
    }
}
