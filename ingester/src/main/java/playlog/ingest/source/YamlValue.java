package playlog.ingest.source;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import playlog.cli.FailureException;
import playlog.cli.TerminalText;
import playlog.cli.UsageException;

/** A value in a YAML file, whose errors name its line. Every scalar is text, so that {@code NO} and {@code 007} stay so. */
record YamlValue(Path file, String name, int line, Node node) {
    private static final int MAX_BYTES = 256 * 1024;

    static YamlValue read(Path file) {
        try (InputStream input = Files.newInputStream(file)) {
            Node root = new Compose(
                            LoadSettings.builder().setCodePointLimit(MAX_BYTES).build())
                    .composeInputStream(input)
                    .orElseThrow(() -> new UsageException(file + " is empty. A source file needs a topic and fields."));
            return new YamlValue(file, "the file", line(root), root);
        } catch (MarkedYamlEngineException e) {
            throw error(
                    file,
                    e.getProblemMark().map(mark -> mark.getLine() + 1).orElse(1),
                    "this is not YAML (" + e.getProblem() + ")");
        } catch (IOException | YamlEngineException e) {
            throw new FailureException(
                    TerminalText.escape("Cannot read the source file %s (%s).".formatted(file, e)), e);
        }
    }

    boolean hasMembers() {
        return node instanceof MappingNode;
    }

    /** In the file's order. */
    Map<String, YamlValue> members() {
        if (!(node instanceof MappingNode mapping)) {
            throw error("must be a set of `name: value` lines");
        }
        Map<String, YamlValue> members = new LinkedHashMap<>();
        for (NodeTuple member : mapping.getValue()) {
            int keyLine = line(member.getKeyNode());
            String key = new YamlValue(file, "a name", keyLine, member.getKeyNode()).text();
            YamlValue value = new YamlValue(file, key, keyLine, member.getValueNode());
            if (members.put(key, value) != null) {
                throw value.error("is given twice");
            }
        }
        return members;
    }

    Map<String, YamlValue> members(List<String> allowed) {
        Map<String, YamlValue> members = members();
        members.forEach((key, value) -> {
            if (!allowed.contains(key)) {
                throw value.error("is unknown; " + name + " may have " + String.join(", ", allowed));
            }
        });
        return members;
    }

    YamlValue required(String key) {
        YamlValue member = members().get(key);
        if (member == null) {
            throw error("needs " + key);
        }
        return member;
    }

    String text() {
        if (!(node instanceof ScalarNode scalar) || scalar.getValue().isEmpty()) {
            throw error("must be one value");
        }
        return scalar.getValue();
    }

    /** One value, or a list of them. */
    List<String> texts() {
        return node instanceof SequenceNode list && !list.getValue().isEmpty()
                ? list.getValue().stream()
                        .map(item -> new YamlValue(file, "an item of " + name, line(item), item).text())
                        .toList()
                : List.of(text());
    }

    /** The choice that the text spells, in any case. */
    <T> T oneOf(List<T> choices) {
        return choices.stream()
                .filter(choice -> choice.toString().equalsIgnoreCase(text()))
                .findFirst()
                .orElseThrow(() -> error(
                        "must be " + choices.stream().map(Object::toString).collect(joining(" or "))));
    }

    UsageException error(String problem) {
        return error(file, line, name + " " + problem);
    }

    private static UsageException error(Path file, int line, String problem) {
        return new UsageException(TerminalText.escape("%s, line %d: %s.".formatted(file, line, problem)));
    }

    private static int line(Node node) {
        return node.getStartMark().orElseThrow().getLine() + 1;
    }
}
