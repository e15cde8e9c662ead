package dev.weft.web.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.web.call.Limits;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
    private static final String PASSWORD = "for-a-test";

    @TempDir
    static Path folder;

    private static Path keystore;
    private static Path certificate;
    private static Path key;
    private static HttpClient client;

    @BeforeAll
    static void makeCertificate() throws Exception {
        keystore = folder.resolve("server.p12");
        ProcessBuilder keytool = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
        keytool.command()
                .addAll(List.of("-genkeypair -alias a -keyalg EC -dname CN=a -ext san=ip:127.0.0.1".split(" ")));
        keytool.command().addAll(List.of("-keystore", keystore.toString(), "-storepass", PASSWORD));
        assertThat(keytool.start().waitFor()).isZero();
        KeyStore store = KeyStore.getInstance(keystore.toFile(), PASSWORD.toCharArray());
        certificate = pem("cert.pem", "CERTIFICATE", store.getCertificate("a").getEncoded());
        key = pem(
                "key.pem",
                "PRIVATE KEY",
                store.getKey("a", PASSWORD.toCharArray()).getEncoded());
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext trusting = SSLContext.getInstance("TLS");
        trusting.init(null, trust.getTrustManagers(), null);
        client = HttpClient.newBuilder().sslContext(trusting).build();
    }

    private static Path pem(String name, String label, byte[] bytes) throws IOException {
        return Files.writeString(
                folder.resolve(name),
                "-----BEGIN " + label + "-----\n" + Base64.getMimeEncoder().encodeToString(bytes) + "\n-----END "
                        + label + "-----\n");
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return client.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    @Test
    void servesWithEitherKindOfFile() throws Exception {
        for (SSLContext tls : List.of(Tls.fromPem(certificate, key), Tls.fromPkcs12(keystore, PASSWORD))) {
            Address address = new Address(Address.LOOPBACK, 0, List.of(), Optional.of(tls));
            try (Served served = new Served(folder, address, Limits.USUAL)) {
                assertThat(send(HttpRequest.newBuilder(served.server.link()))
                                .headers()
                                .firstValue("Set-Cookie")
                                .orElseThrow())
                        .contains("Secure", "HttpOnly", "SameSite=Strict");
                HttpRequest.Builder query = HttpRequest.newBuilder(
                                served.server.link().resolve("/api/sql"))
                        .header("Authorization", "Bearer full")
                        .POST(HttpRequest.BodyPublishers.ofString(Served.json("SELECT 41 + 1")));
                assertThat(send(query.setHeader("Origin", "https://" + served.host()))
                                .body())
                        .contains("[[42]]");
                assertThat(send(query.setHeader("Origin", "http://" + served.host()))
                                .body())
                        .contains("WRONG_ORIGIN");
            }
        }
    }

    @Test
    void saysWhatIsWrongWithAFile() throws Exception {
        Path other = pem(
                "other.pem",
                "PRIVATE KEY",
                KeyPairGenerator.getInstance("EC")
                        .generateKeyPair()
                        .getPrivate()
                        .getEncoded());
        assertThatThrownBy(() -> Tls.fromPem(certificate, other)).hasMessageContaining("is not");
        assertThatThrownBy(() -> Tls.fromPem(certificate, certificate)).hasMessageContaining("BEGIN PRIVATE KEY");
        assertThatThrownBy(() -> Tls.fromPem(folder.resolve("none"), key)).hasMessageContaining("no such file");
        assertThatThrownBy(() -> Tls.fromPkcs12(keystore, "wrong")).hasMessageContaining("WEFT_TLS_PASSWORD");
    }
}
