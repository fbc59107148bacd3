package dev.heddle.internal.persist;

import dev.heddle.AppExit;
import dev.heddle.Entity;
import dev.heddle.Removed;
import dev.heddle.internal.message.Channel;
import dev.heddle.internal.persist.image.ChannelImage;
import dev.heddle.internal.persist.image.ChannelKey;
import dev.heddle.internal.schema.ValueException;
import dev.heddle.internal.schema.copy.Freezer;
import dev.heddle.internal.schema.copy.Thawer;
import java.util.ArrayList;
import java.util.List;

/** Copies an app's messages and removals into an image, and back. */
final class SavedChannels {
    private SavedChannels() {}

    static ChannelKey keyOf(Channel<?> channel) {
        return new ChannelKey(channel.type.getTypeName(), channel.holdsRemovals);
    }

    /** Whether a saved key stands for a channel, perhaps by a former name. */
    static boolean names(ChannelKey key, Channel<?> channel, Thawer thawer) {
        return key.removals() == channel.holdsRemovals && thawer.find(key.type()) == channel.type;
    }

    /** Messages that are left out count as expired. That the app was closing is never saved. */
    static ChannelImage save(Channel<?> channel, Freezer freezer) {
        List<Object> frozen = new ArrayList<>();
        String place = channel.toString();
        boolean isSaved = channel.type != AppExit.class && !freezer.rules().isTransient(channel.type);
        try {
            for (long number = channel.oldest(); isSaved && number < channel.end(); number++) {
                Object message = freezer.freeze(channel.get(number), place);
                if (message == null) {
                    throw new ValueException(
                            "one is transient and others may not be. Declare the whole message type transient");
                }
                frozen.add(message);
            }
        } catch (ValueException refused) {
            throw refused.in(place);
        }
        return new ChannelImage(
                keyOf(channel), channel.end() - frozen.size(), channel.firstAfterLatestStep(), List.copyOf(frozen));
    }

    /** Returns what puts saved messages in place of the channels' own. */
    static Runnable prepare(List<Channel<?>> channels, List<ChannelImage> saved, Thawer thawer) {
        List<ChannelImage> unclaimed = new ArrayList<>(saved);
        List<Runnable> loads = new ArrayList<>();
        for (Channel<?> channel : channels) {
            ChannelImage own = unclaimed.stream()
                    .filter(image -> names(image.key(), channel, thawer))
                    .findFirst()
                    .orElse(new ChannelImage(keyOf(channel), 0, 0, List.of()));
            unclaimed.remove(own);
            List<Object> messages = thawer.rules().isTransient(channel.type)
                    ? List.of()
                    : own.messages().stream()
                            .map(message -> thaw(message, channel, thawer))
                            .toList();
            long firstNumber = own.oldest() + own.messages().size() - messages.size();
            loads.add(() -> channel.restore(messages, firstNumber, own.firstAfterLatestStep()));
        }
        for (ChannelImage image : unclaimed) {
            if (!image.messages().isEmpty()
                    && !thawer.rules().isDiscarded(image.key().type())) {
                thawer.report("The app neither reads nor writes the saved "
                        + (image.key().removals() ? "removals of " : "messages ")
                        + image.key().type() + ", so they were dropped.");
            }
        }
        return () -> loads.forEach(Runnable::run);
    }

    private static Object thaw(Object frozen, Channel<?> channel, Thawer thawer) {
        try {
            Object message = thawer.thawPresent(frozen, channel.holdsRemovals ? Removed.class : channel.type);
            if (channel.holdsRemovals) {
                thawer.thawPresent(((Removed<?>) message).entity(), Entity.class);
                thawer.thawPresent(((Removed<?>) message).value(), channel.type);
            }
            return message;
        } catch (ValueException refused) {
            throw refused.in(channel.toString());
        }
    }
}
