package dev.weft.web.guard;

import static dev.weft.adapters.error.WeftException.invalidArgument;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.weft.adapters.error.WeftException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** Reads a server's certificate and private key. */
public final class Tls {
    private Tls() {}

    /** A chain of certificates, the server's own first, and a key in PKCS #8. Both may be in one file. */
    public static SSLContext fromPem(Path certificates, Path key) {
        List<byte[]> chainBlocks = blocks(certificates, "CERTIFICATE");
        List<byte[]> keyBlocks = blocks(key, "PRIVATE KEY");
        if (chainBlocks.isEmpty()) {
            throw unusable(certificates, "it has no block that begins with BEGIN CERTIFICATE");
        }
        if (keyBlocks.isEmpty()) {
            throw unusable(
                    key,
                    "it has no block that begins with BEGIN PRIVATE KEY. `openssl pkey -in OLD -out NEW` converts a key"
                            + " that is encrypted or of another form");
        }
        try {
            Certificate[] chain = chain(chainBlocks);
            PublicKey shown = chain[0].getPublicKey();
            PrivateKey secret = KeyFactory.getInstance(shown.getAlgorithm())
                    .generatePrivate(new PKCS8EncodedKeySpec(keyBlocks.get(0)));
            if (!isPair(secret, shown)) {
                throw unusable(key, "it is not the key of the first certificate in " + certificates);
            }
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            store.setKeyEntry("weft", secret, new char[0], chain);
            return context(store, new char[0]);
        } catch (GeneralSecurityException | IOException e) {
            throw unusable(certificates, "it is damaged, or " + key + " is not its key (" + e.getMessage() + ")");
        }
    }

    public static SSLContext fromPkcs12(Path file, String password) {
        byte[] bytes = read(file);
        try {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(new ByteArrayInputStream(bytes), password.toCharArray());
            for (String alias : Collections.list(store.aliases())) {
                if (store.isKeyEntry(alias)) {
                    return context(store, password.toCharArray());
                }
            }
            throw unusable(file, "it holds no private key");
        } catch (GeneralSecurityException | IOException e) {
            throw unusable(file, "it is not a PKCS #12 file, or WEFT_TLS_PASSWORD is not its password");
        }
    }

    private static Certificate[] chain(List<byte[]> blocks) throws CertificateException {
        Certificate[] chain = new Certificate[blocks.size()];
        for (int i = 0; i < chain.length; i++) {
            chain[i] = CertificateFactory.getInstance("X.509")
                    .generateCertificate(new ByteArrayInputStream(blocks.get(i)));
        }
        return chain;
    }

    /** With another certificate's key the server would start, and every handshake would fail. */
    private static boolean isPair(PrivateKey secret, PublicKey shown) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (shown.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> shown.getAlgorithm();
                });
        signature.initSign(secret);
        signature.update(shown.getEncoded());
        byte[] signed = signature.sign();
        signature.initVerify(shown);
        signature.update(shown.getEncoded());
        return signature.verify(signed);
    }

    private static SSLContext context(KeyStore store, char[] password) throws GeneralSecurityException {
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, password);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), null, null);
        return context;
    }

    private static List<byte[]> blocks(Path file, String label) {
        try {
            return Pattern.compile("-----BEGIN " + label + "-----([^-]*)-----END")
                    .matcher(new String(read(file), ISO_8859_1))
                    .results()
                    .map(block -> Base64.getMimeDecoder().decode(block.group(1)))
                    .toList();
        } catch (IllegalArgumentException e) {
            throw unusable(file, "it is damaged");
        }
    }

    private static byte[] read(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw unusable(file, "there is no such file, or it may not be read");
        }
    }

    private static WeftException unusable(Path file, String why) {
        return invalidArgument("Cannot use " + file + " for TLS: " + why + ".");
    }
}
