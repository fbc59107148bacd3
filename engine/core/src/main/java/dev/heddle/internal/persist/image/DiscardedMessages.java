package dev.heddle.internal.persist.image;

import dev.heddle.internal.schema.rules.AppSnapshotRules;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;

/**
 * Takes the messages of discarded types out of a channel that also has others, such as one of a sealed interface.
 * Messages are numbered with no gaps, so the later ones move down, and each place in the channel moves with them.
 */
public final class DiscardedMessages {
    private DiscardedMessages() {}

    /** Returns the image itself if it has no such message. */
    public static Image dropFrom(Image image, AppSnapshotRules rules) {
        Image result = image;
        for (ChannelImage channel : image.channels()) {
            if (rules.discardsAny() && channel.messages().stream().anyMatch(rules::discards)) {
                result = dropFrom(result, channel, rules);
            }
        }
        return result;
    }

    private static Image dropFrom(Image image, ChannelImage channel, AppSnapshotRules rules) {
        List<Object> messages = channel.messages();
        LongUnaryOperator moved = place -> place
                - messages.stream()
                        .limit(Math.max(0, place - channel.oldest()))
                        .filter(rules::discards)
                        .count();
        ChannelImage rest = new ChannelImage(
                channel.key(),
                channel.oldest(),
                moved.applyAsLong(channel.firstAfterLatestStep()),
                messages.stream().filter(message -> !rules.discards(message)).toList());
        return image.with(
                image.resources(),
                image.channels().stream()
                        .map(each -> each.key().equals(rest.key()) ? rest : each)
                        .toList(),
                image.systems().stream()
                        .map(system -> withPlaces(system, rest.key(), moved))
                        .toList());
    }

    private static SystemImage withPlaces(SystemImage system, ChannelKey channel, LongUnaryOperator moved) {
        List<SystemImage.Reader> readers = new ArrayList<>(system.readers());
        readers.replaceAll(reader -> reader.channel().equals(channel)
                ? new SystemImage.Reader(channel, moved.applyAsLong(reader.next()), reader.missed())
                : reader);
        return new SystemImage(
                system.name(), system.turns(), system.done(), system.lastRuns(), readers, system.locals());
    }
}
