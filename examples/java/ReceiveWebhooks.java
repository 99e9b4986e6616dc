// Receives Daybit's webhooks on 127.0.0.1, and prints each event whose signature is good. It needs JDK 17 or later.
//   DAYBIT_WEBHOOK_SECRET=whsec_... java ReceiveWebhooks.java 9000

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

public class ReceiveWebhooks {
    static final long TOLERANCE_SECONDS = 300;
    static final int MAX_BODY_BYTES = 4 * 1024 * 1024;

    /** The body is the bytes as they came: parsing and writing the JSON again would change them. */
    static boolean isGenuine(String secret, Headers headers, byte[] body) {
        String id = headers.getFirst("webhook-id");
        String timestamp = headers.getFirst("webhook-timestamp");
        String signatures = headers.getFirst("webhook-signature");
        if (id == null || signatures == null || timestamp == null || !timestamp.matches("[0-9]{1,12}")) {
            return false;
        }
        // An old message may be one that somebody recorded.
        if (Math.abs(Instant.now().getEpochSecond() - Long.parseLong(timestamp)) > TOLERANCE_SECONDS) {
            return false;
        }
        byte[] expected = ("v1," + sign(secret, id + "." + timestamp + ".", body)).getBytes(UTF_8);
        // There are two signatures while a secret is being changed.
        return Arrays.stream(signatures.split(" "))
                .anyMatch(given -> MessageDigest.isEqual(expected, given.getBytes(UTF_8)));
    }

    static String sign(String secret, String start, byte[] body) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(Base64.getDecoder().decode(secret.replaceFirst("^whsec_", "")), "HmacSHA256"));
            mac.update(start.getBytes(UTF_8));
            return Base64.getEncoder().encodeToString(mac.doFinal(body));
        } catch (GeneralSecurityException cause) {
            throw new IllegalStateException(cause);
        }
    }

    public static void main(String[] args) throws IOException {
        String secret = System.getenv("DAYBIT_WEBHOOK_SECRET");
        if (args.length != 1 || secret == null || secret.isEmpty()) {
            System.err.println("Set DAYBIT_WEBHOOK_SECRET, and run: java ReceiveWebhooks.java PORT");
            System.exit(2);
        }
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", Integer.parseInt(args[0])), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES);
                boolean genuine = isGenuine(secret, exchange.getRequestHeaders(), body);
                if (genuine) {
                    // An event can come twice. Store it under its webhook-id, as a unique key, before you answer.
                    System.out.writeBytes(body);
                    System.out.println();
                }
                exchange.sendResponseHeaders(genuine ? 204 : 401, -1);
            }
        });
        server.start();
        System.out.println("Listening on port " + server.getAddress().getPort());
    }
}
