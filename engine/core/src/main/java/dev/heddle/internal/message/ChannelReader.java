package dev.heddle.internal.message;

import static java.util.Objects.requireNonNull;

import dev.heddle.MessageReader;
import dev.heddle.internal.query.Scope;
import dev.heddle.internal.snapshot.frozen.Thawer;
import dev.heddle.internal.snapshot.image.SystemImage;
import dev.heddle.internal.types.Keys;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One reader's place in a channel. */
public final class ChannelReader<T> implements MessageReader<T> {
    private final Scope scope;
    private final Channel<T> channel;
    private final String description;
    private long next;
    private long missed;

    public ChannelReader(Scope scope, Channel<T> channel, Class<?> type) {
        this.scope = scope;
        this.channel = channel;
        description = "its reader for " + Keys.nameOf(type);
    }

    @Override
    public void forEach(Consumer<? super T> body) {
        requireNonNull(body, "The loop's body is null.");
        catchUp();
        for (long end = channel.end(); next < end; ) {
            // Consumed first, so that a message that makes the body throw does not come back.
            body.accept(channel.get(next++));
        }
    }

    @Override
    public int backlog() {
        catchUp();
        return (int) (channel.end() - channel.oldest());
    }

    @Override
    public long missed() {
        catchUp();
        return missed;
    }

    private void catchUp() {
        scope.requireSequential(description);
        if (next < channel.oldest()) {
            missed += channel.oldest() - next;
            next = channel.oldest();
        }
    }

    public SystemImage.Reader save() {
        return new SystemImage.Reader(channel.key(), next, missed);
    }

    /**
     * Takes the first saved place in its channel out of a list, and returns what moves it there once the channel is
     * restored.
     */
    public Runnable prepare(List<SystemImage.Reader> unclaimed, Thawer thawer) {
        Optional<SystemImage.Reader> own = unclaimed.stream()
                .filter(saved -> channel.isNamedBy(saved.channel(), thawer))
                .findFirst();
        own.ifPresent(unclaimed::remove);
        return () -> {
            next = Math.min(channel.end(), own.map(SystemImage.Reader::next).orElse(channel.oldest()));
            missed = own.map(SystemImage.Reader::missed).orElse(0L);
        };
    }
}
