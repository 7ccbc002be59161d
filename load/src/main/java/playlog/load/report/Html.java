package playlog.load.report;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/** Builds the report's HTML fragments. */
final class Html {
    private Html() {}

    static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    static String element(String name, String text) {
        return "<" + name + ">" + escape(text) + "</" + name + ">";
    }

    /** {@code content} is HTML, and is not escaped. */
    static String section(String title, String content) {
        return "<section>" + element("h2", title) + content + "</section>\n";
    }

    static String table(List<String> header, Stream<List<String>> rows) {
        return "<table>" + row("th", header)
                + rows.map(cells -> row("td", cells)).collect(joining()) + "</table>";
    }

    private static String row(String cell, List<String> texts) {
        return texts.stream().map(text -> element(cell, text)).collect(joining("", "<tr>", "</tr>\n"));
    }
}
