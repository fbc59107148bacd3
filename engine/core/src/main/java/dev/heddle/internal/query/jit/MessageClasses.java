package dev.heddle.internal.query.jit;

import dev.heddle.MessageWriter;
import dev.heddle.internal.codegen.ClassCache;
import dev.heddle.internal.codegen.TemplateSpecializer;
import dev.heddle.internal.column.Layout;
import dev.heddle.internal.column.Store;
import dev.heddle.internal.message.Channel;
import dev.heddle.internal.message.MessageLoop;
import dev.heddle.internal.run.RunContext;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Makes the writers and loops of messages, each of a copy of its template. All worlds share the copies. */
public final class MessageClasses {
    private static final TemplateSpecializer WRITERS =
            new TemplateSpecializer(MethodHandles.lookup(), MessageWriterTemplate.class);
    private static final ClassCache<Constructor<?>> WRITER_BY_TYPE = new ClassCache<>(WRITERS::constructorOfNew);

    /** A class apart, so that an app whose loops are all short does not wait for the template to be read. */
    private static final class Copies {
        static final TemplateSpecializer LOOPS = new TemplateSpecializer(
                        MethodHandles.lookup(), MessageLoopTemplate.class)
                .neverInlining(Set.of("loop", "locate"));
    }

    private static final ClassCache<Map<Class<?>, MessageLoop>> LOOP_BY_BODY_AND_STORE =
            new ClassCache<>(body -> new ConcurrentHashMap<>());
    private static final MessageLoop SHARED = new MessageLoopTemplate();

    private MessageClasses() {}

    @SuppressWarnings("unchecked") // The writer is made for that channel.
    public static <T> MessageWriter<T> newWriter(RunContext context, Channel<T> channel) {
        if (!channel.isSplit()) {
            return new MessageWriterTemplate<>(context, channel);
        }
        InliningDirective.inlineMethodsOf(Layout.of(channel.type));
        return (MessageWriter<T>) TemplateSpecializer.instantiate(WRITER_BY_TYPE.get(channel.type), context, channel);
    }

    public static MessageLoop.Source loopsOver(Channel<?> channel) {
        if (channel.isSplit()) {
            InliningDirective.inlineMethodsOf(Layout.of(channel.type));
        }
        return new MessageLoop.Source() {
            @Override
            public @Nullable MessageLoop loopFor(Class<?> bodyClass, int messages) {
                if (!InliningDirective.isSettledAfter(messages)) {
                    return null;
                }
                boolean mayNameStore = ClassCache.livesAsLong(channel.type, bodyClass);
                return LOOP_BY_BODY_AND_STORE
                        .get(bodyClass)
                        .computeIfAbsent(
                                mayNameStore ? channel.kept.store.getClass() : Store.class, MessageClasses::define);
            }

            @Override
            public MessageLoop shared() {
                return SHARED;
            }
        };
    }

    private static MessageLoop define(Class<?> storeClass) {
        return (MessageLoop) TemplateSpecializer.instantiate(Copies.LOOPS.constructorOfNew(storeClass));
    }
}
