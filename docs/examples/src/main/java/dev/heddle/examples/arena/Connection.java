package dev.heddle.examples.arena;

import dev.heddle.replication.Viewer;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.DecoderException;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One client's socket: it checks what comes in, and writes what goes out. Only Netty's thread uses it. */
final class Connection extends SimpleChannelInboundHandler<ByteBuf> {
    private final long id;
    private final Channel channel;
    private final InputQueue inputs;
    private final Future<?> joinDeadline;
    private boolean askedToJoin;
    private @Nullable Viewer viewer;
    private boolean left;

    Connection(long id, Channel channel, InputQueue inputs, Duration timeToJoin) {
        this.id = id;
        this.channel = channel;
        this.inputs = inputs;
        joinDeadline = channel.eventLoop()
                .schedule(() -> dismiss(Goodbye.NEVER_JOINED), timeToJoin.toNanos(), TimeUnit.NANOSECONDS);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf frame) {
        if (!channel.isOpen()) {
            return; // It arrived together with the frame that closed the connection.
        }
        Input input = Protocol.decode(id, frame);
        if (input instanceof Input.Join || input instanceof Input.Rejoin) {
            Protocol.require(!askedToJoin, "The client has joined already.");
            askedToJoin = true;
            joinDeadline.cancel(false);
        }
        Protocol.require(askedToJoin, "The client has not joined.");
        if (input instanceof Input.Leave) {
            left = true;
            dismiss(Goodbye.LEFT);
        } else {
            inputs.add(input);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        joinDeadline.cancel(false);
        if (viewer != null) {
            viewer.close();
        }
        inputs.finishWith(left ? new Input.Leave(id) : new Input.Disconnect(id));
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof DecoderException) {
            dismiss(Goodbye.MALFORMED);
            return;
        }
        if (!(cause instanceof IOException)) {
            context.fireExceptionCaught(cause); // A fault of ours, which Netty logs.
        }
        close();
    }

    boolean isOpen() {
        return channel.isOpen();
    }

    void admit(byte[] welcome, Viewer own) {
        write(welcome);
        viewer = own;
    }

    /**
     * Sends what was written, and drops a client that is too far behind. It can rejoin, and then starts from the whole
     * state.
     */
    void flush() {
        channel.flush();
        if (!channel.isWritable()) {
            close();
        }
    }

    /** Does not wait for the goodbye to be sent, which for a client that does not read would be never. */
    void dismiss(Goodbye reason) {
        write(Protocol.goodbye(reason));
        channel.flush();
        close();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A write that fails closes the channel.
    void write(byte[] frame) {
        channel.write(Unpooled.wrappedBuffer(frame));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The end is handled in channelInactive.
    private void close() {
        channel.close();
    }
}
