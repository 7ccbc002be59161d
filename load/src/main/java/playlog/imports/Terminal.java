package playlog.imports;

import java.util.regex.Pattern;

/** File names, column names and titles come from outside, and must not steer the terminal they are shown on. */
final class Terminal {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u2028-\\u202E\\u2066-\\u2069]");

    private Terminal() {}

    static String safe(String text) {
        return CONTROL.matcher(text).replaceAll("?");
    }

    /** For JSON on one line, where these characters occur only in strings, and an escape keeps their value. */
    static String safeJson(String json) {
        return CONTROL.matcher(json)
                .replaceAll(
                        control -> "\\\\u%04x".formatted((int) control.group().charAt(0)));
    }
}
