package playlog.cli;

import static java.util.stream.Collectors.joining;

import java.util.regex.Pattern;

/** Escapes untrusted text, so that it cannot inject terminal control sequences. */
public final class TerminalText {
    /** Control characters, and those that reorder text or break lines. */
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    private TerminalText() {}

    /** Escapes such characters as JSON does, so JSON on one line keeps its value. */
    public static String escape(String text) {
        return CONTROL.matcher(text)
                .replaceAll(control ->
                        control.group().chars().mapToObj("\\\\u%04x"::formatted).collect(joining()));
    }
}
