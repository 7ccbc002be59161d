package playlog.ingest.source.format;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import playlog.format.InvalidEventException;

/** Reads the messages of one Protobuf file. Each path is resolved against a message's type once. */
final class ProtobufReader implements ValueReader {
    private final FileDescriptor file;
    private final PathTree paths;
    private final Map<Descriptor, Selection> selections = new ConcurrentHashMap<>();

    ProtobufReader(FileDescriptor file, PathTree paths) {
        this.file = file;
        this.paths = paths;
    }

    @Override
    public void read(FramedValue value, @Nullable Object[] slots) throws InvalidEventException {
        try {
            Descriptor type = message(value.messagePath());
            ProtobufInput input = new ProtobufInput(value.payload());
            if (paths.isSelected()) {
                paths.fill(input.members(type), slots);
            } else {
                selections
                        .computeIfAbsent(type, _ -> new Selection(type, paths))
                        .read(input, slots);
            }
        } catch (IOException e) {
            throw MalformedException.rejection(SourceFormat.PROTOBUF, value.schema(), e);
        }
    }

    private Descriptor message(List<Integer> path) throws MalformedException {
        Descriptor message = null;
        for (int index : path) {
            List<Descriptor> candidates = message == null ? file.getMessageTypes() : message.getNestedTypes();
            if (index < 0 || index >= candidates.size()) {
                throw new MalformedException("names a message that does not exist");
            }
            message = candidates.get(index);
        }
        return requireNonNull(message);
    }

    /** The fields of one message that paths lead through. */
    private static final class Selection {
        /** A nested selection reads a message that is only passed through. Any other field is read whole. */
        private record Member(
                int position,
                FieldDescriptor field,
                PathTree node,
                @Nullable Selection nested,
                @Nullable ImplicitDefault implicit) {}

        private final Int2ObjectMap<Member> byNumber = new Int2ObjectOpenHashMap<>();
        private final List<Member> members = new ArrayList<>();

        Selection(Descriptor type, PathTree paths) {
            for (FieldDescriptor field : type.getFields()) {
                PathTree node = paths.child(field.getName());
                if (node != null) {
                    Selection nested =
                            isPassedThrough(field, node) ? new Selection(field.getMessageType(), node) : null;
                    Member member = new Member(members.size(), field, node, nested, implicitDefault(field));
                    members.add(member);
                    byNumber.put(field.getNumber(), member);
                }
            }
        }

        void read(ProtobufInput input, @Nullable Object[] slots) throws IOException {
            @Nullable Object[] values = new Object[members.size()];
            for (int number = input.nextField(); number != 0; number = input.nextField()) {
                Member member = byNumber.get(number);
                if (member == null) {
                    input.skip();
                } else if (member.nested() != null) {
                    int outer = input.enter();
                    member.nested().read(input, slots);
                    input.leave(outer);
                } else {
                    values[member.position()] = input.merge(member.field(), values[member.position()]);
                }
            }
            for (Member member : members) {
                if (values[member.position()] != null) {
                    member.node().fill(values[member.position()], slots);
                } else if (member.implicit() != null) {
                    member.node().fillDefault(member.implicit(), slots);
                }
            }
        }

        private static boolean isPassedThrough(FieldDescriptor field, PathTree node) {
            return !node.isSelected()
                    && !field.isRepeated()
                    && field.getType() == FieldDescriptor.Type.MESSAGE
                    && !WellKnownTypes.includes(field.getMessageType());
        }

        private static @Nullable ImplicitDefault implicitDefault(FieldDescriptor field) {
            return field.isRepeated() || field.hasPresence()
                    ? null
                    : new ImplicitDefault(WellKnownTypes.defaultOf(field));
        }
    }
}
