package dev.weft.web.jdbc;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import org.apache.calcite.avatica.proto.Common.WireMessage;
import org.apache.calcite.avatica.proto.Requests.ExecuteRequest;
import org.apache.calcite.avatica.remote.JsonService;
import org.apache.calcite.avatica.remote.Service.Request;

/**
 * Refuses a request that names a Java class, before Avatica's decoders load and initialize it. The driver only returns
 * the signatures that Weft gave it, which name none.
 */
final class NamedClasses {
    private static final ObjectMapper JSON = JsonService.MAPPER
            .copy()
            .registerModule(new SimpleModule().addDeserializer(Class.class, new JsonDeserializer<Class<?>>() {
                @Override
                public Class<?> deserialize(JsonParser parser, DeserializationContext context) throws IOException {
                    throw namesAClass();
                }
            }));

    private NamedClasses() {}

    static void refuseInJson(String request) throws IOException {
        if (JSON.readValue(request, Request.class) == null) {
            throw new IOException("The request is empty.");
        }
    }

    /** Only a request to execute holds a signature. */
    static void refuseInProtobuf(byte[] request) throws IOException {
        WireMessage message = WireMessage.parseFrom(request);
        if (message.getName().equals(ExecuteRequest.class.getName())
                && !ExecuteRequest.parseFrom(message.getWrappedMessage())
                        .getStatementHandle()
                        .getSignature()
                        .getCursorFactory()
                        .getClassName()
                        .isEmpty()) {
            throw namesAClass();
        }
    }

    private static IOException namesAClass() {
        return new IOException("The request names a Java class.");
    }
}
