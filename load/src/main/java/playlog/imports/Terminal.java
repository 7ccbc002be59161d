package playlog.imports;

import java.util.regex.Pattern;

/** File names and titles come from outside, and must not steer the terminal they are shown on. */
final class Terminal {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u2028-\\u202E\\u2066-\\u2069]");

    private Terminal() {}

    static String safe(String text) {
        return CONTROL.matcher(text).replaceAll("?");
    }
}
