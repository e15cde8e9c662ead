package dev.weft.web.call;

import dev.weft.adapters.data.Cancellation;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EndPoint;

/**
 * Cancels a request's work when its caller hangs up. Jetty would notice only on writing, which may be far off. It also
 * breaks off an answer whose work is cancelled, which frees a thread that waits for a caller who has stopped reading.
 */
final class HangUpWatch implements AutoCloseable {
    private final Selector selector;
    private final Cancellation.Registration breakingOff;

    /** The request's body must have been read. */
    HangUpWatch(Context context, Cancellation cancellation) {
        EndPoint end = ServletContextRequest.getServletContextRequest(context.req())
                .getConnectionMetaData()
                .getConnection()
                .getEndPoint();
        SocketChannel channel = socketOf(end);
        try {
            selector = Selector.open();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        breakingOff = cancellation.onCancel(() -> {
            if (context.res().isCommitted()) {
                end.close(new IOException("The work was stopped"));
            }
        });
        Thread watcher =
                new Thread(() -> watch(channel, end instanceof EndPoint.Wrapper, cancellation), "weft-hang-up");
        watcher.setDaemon(true);
        watcher.start();
    }

    private static SocketChannel socketOf(EndPoint end) {
        return end instanceof EndPoint.Wrapper tls ? socketOf(tls.unwrap()) : (SocketChannel) end.getTransport();
    }

    /**
     * A socket that is ready with nothing to read has ended. Any bytes are the next request's, and stay unread; but with
     * TLS, which no client pipelines over, they are the caller's goodbye.
     */
    private void watch(SocketChannel channel, boolean hasTls, Cancellation cancellation) {
        try {
            channel.register(selector, SelectionKey.OP_READ);
            if (selector.select() > 0
                    && (hasTls || channel.socket().getInputStream().available() == 0)) {
                cancellation.cancel();
            }
        } catch (IOException broken) {
            cancellation.cancel();
        } catch (ClosedSelectorException | CancelledKeyException answered) {
            // The work has ended by itself.
        }
    }

    @Override
    public void close() {
        breakingOff.close();
        try {
            selector.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
