package playlog.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A play's attributes: one JSON object without white space, in UTF-8. */
public final class Attributes {
    private final byte[] json;

    /** Keeps the array, which must not change afterwards. */
    public Attributes(byte[] json) {
        this.json = json;
    }

    public static Attributes of(String json) {
        return new Attributes(json.getBytes(UTF_8));
    }

    /** Not a copy. */
    public byte[] bytes() {
        return json;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Attributes attributes && Arrays.equals(json, attributes.json);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(json);
    }

    @Override
    public String toString() {
        return new String(json, UTF_8);
    }
}
