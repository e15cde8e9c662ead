package dev.weft.web.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.web.call.Calls;
import io.javalin.config.RoutesConfig;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import java.io.IOException;
import java.time.InstantSource;
import org.apache.calcite.avatica.metrics.noop.NoopMetricsSystem;
import org.apache.calcite.avatica.remote.Handler.HandlerResponse;
import org.apache.calcite.avatica.remote.JsonHandler;
import org.apache.calcite.avatica.remote.LocalService;
import org.apache.calcite.avatica.remote.ProtobufHandler;
import org.apache.calcite.avatica.remote.ProtobufTranslationImpl;
import org.apache.calcite.avatica.remote.Service;

/** Speaks Avatica's protocol, in JSON or protobuf as each request does. */
public final class JdbcEndpoint implements AutoCloseable {
    /** The tag of the first field of every protobuf request. The driver gives both forms one content type. */
    private static final byte PROTOBUF = 0x0A;

    private final Calls calls;
    private final OpenConnections connections;

    public JdbcEndpoint(Calls calls) {
        this(calls, new OpenConnections(InstantSource.system()));
    }

    JdbcEndpoint(Calls calls, OpenConnections connections) {
        this.calls = calls;
        this.connections = connections;
    }

    public void route(RoutesConfig routes) {
        routes.post("/jdbc", context -> {
            byte[] request = context.bodyAsBytes();
            calls.run(context, call -> {
                Service service = new LocalService(new WeftMeta(connections, calls, call));
                if (request.length > 0 && request[0] == PROTOBUF) {
                    answerProtobuf(context, service, request);
                } else {
                    answerJson(context, service, request);
                }
            });
        });
    }

    private static void answerProtobuf(Context context, Service service, byte[] request) {
        HandlerResponse<byte[]> response =
                new ProtobufHandler(service, new ProtobufTranslationImpl(), NoopMetricsSystem.getInstance()) {
                    @Override
                    public HandlerResponse<byte[]> apply(byte[] body) {
                        try {
                            NamedClasses.refuseInProtobuf(body);
                        } catch (IOException e) {
                            return convertToErrorResponse(e);
                        }
                        return super.apply(body);
                    }

                    @Override
                    public HandlerResponse<byte[]> convertToErrorResponse(Exception e) {
                        return super.convertToErrorResponse(Failures.forDriver(e));
                    }
                }.apply(request);
        context.status(response.getStatusCode())
                .contentType(ContentType.APPLICATION_OCTET_STREAM)
                .result(response.getResponse());
    }

    private static void answerJson(Context context, Service service, byte[] request) {
        HandlerResponse<String> response = new JsonHandler(service, NoopMetricsSystem.getInstance()) {
            @Override
            public HandlerResponse<String> apply(String body) {
                try {
                    NamedClasses.refuseInJson(body);
                } catch (IOException e) {
                    return convertToErrorResponse(e);
                }
                return super.apply(body);
            }

            @Override
            public HandlerResponse<String> convertToErrorResponse(Exception e) {
                return super.convertToErrorResponse(Failures.forDriver(e));
            }
        }.apply(new String(request, UTF_8));
        context.status(response.getStatusCode())
                .contentType(ContentType.APPLICATION_JSON)
                .result(response.getResponse().getBytes(UTF_8));
    }

    /** Closes every connection. */
    @Override
    public void close() {
        connections.close();
    }
}
