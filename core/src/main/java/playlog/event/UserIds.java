package playlog.event;

import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The one spelling of a user id. {@link UUID#fromString} alone would also take "1-2-3-4-5". */
public final class UserIds {
    public static final String RULE = "must be a UUID in its 36-character form";

    private UserIds() {}

    public static @Nullable UUID parse(String text) {
        if (text.length() != 36) {
            return null;
        }
        for (int i = 0; i < 36; i++) {
            boolean dashBelongs = i == 8 || i == 13 || i == 18 || i == 23;
            if (dashBelongs ? text.charAt(i) != '-' : !HexFormat.isHexDigit(text.charAt(i))) {
                return null;
            }
        }
        return UUID.fromString(text);
    }
}
