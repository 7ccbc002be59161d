package playlog.api.http;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.io.UncheckedIOException;
import playlog.format.json.JsonEventWriter;

/** Response bodies, written straight to bytes. */
public final class JsonBody {
    public static final String TYPE = "application/json";

    /** Writes the fields of one object. */
    public interface Content {
        void write(JsonGenerator json) throws IOException;
    }

    private JsonBody() {}

    public static ByteBuf object(Content content) {
        ByteArrayBuilder bytes = new ByteArrayBuilder();
        try (JsonGenerator json = JsonEventWriter.JSON.createGenerator(bytes)) {
            json.writeStartObject();
            content.write(json);
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Unpooled.wrappedBuffer(bytes.toByteArray());
    }
}
