package playlog.kafka;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import org.apache.kafka.common.record.internal.DefaultRecord;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Keeps one compressed record from filling the heap. Kafka's consumer decompresses a whole record before a deserializer
 * sees it, also one that it was told to seek past, and a few kilobytes can become gigabytes. No setting bounds that, so
 * the one method that does it is redirected to {@link RecordShortener} before its class is loaded.
 */
public final class BoundedDecompression {
    private static final String RECORD_CLASS = "DefaultRecord.class";
    private static final String METHOD = "readFrom";
    private static final String DESCRIPTOR =
            "(Ljava/io/InputStream;JJILjava/lang/Long;I)Lorg/apache/kafka/common/record/internal/DefaultRecord;";

    private static boolean installed;

    private BoundedDecompression() {}

    /** Must come before the first use of any Kafka client. */
    static synchronized void install() {
        if (installed) {
            return;
        }
        try (InputStream original = requireNonNull(RecordBatch.class.getResourceAsStream(RECORD_CLASS))) {
            MethodHandles.privateLookupIn(RecordBatch.class, MethodHandles.lookup())
                    .defineClass(redirected(new ClassReader(original)));
        } catch (IOException | IllegalAccessException e) {
            throw new IllegalStateException("Cannot bound the decompression of Kafka's records", e);
        }
        installed = true;
    }

    /** Replaces Kafka's method of this name. */
    public static DefaultRecord readFrom(
            InputStream batch,
            long baseOffset,
            long baseTimestamp,
            int baseSequence,
            @Nullable Long logAppendTime,
            int unusedSizeLimit)
            throws IOException {
        return DefaultRecord.readFrom(
                RecordShortener.next(batch), baseOffset, baseTimestamp, baseSequence, logAppendTime);
    }

    private static byte[] redirected(ClassReader original) {
        ClassWriter result = new ClassWriter(original, ClassWriter.COMPUTE_MAXS);
        original.accept(
                new ClassVisitor(Opcodes.ASM9, result) {
                    @Override
                    public @Nullable MethodVisitor visitMethod(
                            int access, String name, String descriptor, String signature, String[] exceptions) {
                        MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
                        if (!name.equals(METHOD) || !descriptor.equals(DESCRIPTOR)) {
                            return method;
                        }
                        writeRedirection(method);
                        return null;
                    }
                },
                0);
        return result.toByteArray();
    }

    private static void writeRedirection(MethodVisitor method) {
        method.visitCode();
        int slot = 0;
        for (Type argument : Type.getArgumentTypes(DESCRIPTOR)) {
            method.visitVarInsn(argument.getOpcode(Opcodes.ILOAD), slot);
            slot += argument.getSize();
        }
        method.visitMethodInsn(
                Opcodes.INVOKESTATIC, Type.getInternalName(BoundedDecompression.class), METHOD, DESCRIPTOR, false);
        method.visitInsn(Opcodes.ARETURN);
        method.visitMaxs(0, 0);
        method.visitEnd();
    }
}
