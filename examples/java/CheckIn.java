// Checks a user in, with JDK 17 or later and nothing else.
//   DAYBIT_URL=http://127.0.0.1:8787 DAYBIT_API_KEY=... java CheckIn.java user-42

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

public class CheckIn {
    static final int ATTEMPTS = 5;
    static final long LONGEST_WAIT_SECONDS = 60;
    // The default would ask a plain http:// server to change protocols.
    static final HttpClient HTTP = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** The day's first check-in pays, and any other is a repeat. So it is safe to send again. */
    static HttpResponse<String> checkIn(String user) throws IOException, InterruptedException {
        // URLEncoder writes a space as +, which in a path is a plus sign.
        String segment = URLEncoder.encode(user, UTF_8).replace("+", "%20");
        String base = System.getenv("DAYBIT_URL").replaceAll("/+$", "");
        HttpRequest request = HttpRequest.newBuilder()
                .uri(URI.create(base + "/api/v1/programs/daily/users/" + segment + "/check-ins"))
                .header("Authorization", "Bearer " + System.getenv("DAYBIT_API_KEY"))
                .timeout(Duration.ofSeconds(30))
                .POST(HttpRequest.BodyPublishers.noBody())
                .build();
        for (int attempt = 1; ; attempt++) {
            HttpResponse<String> reply = HTTP.send(request, HttpResponse.BodyHandlers.ofString(UTF_8));
            long wait = reply.headers().firstValueAsLong("Retry-After").orElse(1);
            boolean isPassing = reply.statusCode() == 429 || reply.statusCode() == 503;
            if (!isPassing || wait > LONGEST_WAIT_SECONDS || attempt == ATTEMPTS) {
                return reply;
            }
            Thread.sleep(wait * 1000);
        }
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        if (args.length != 1 || System.getenv("DAYBIT_URL") == null) {
            System.err.println("Set DAYBIT_URL and DAYBIT_API_KEY, and run: java CheckIn.java USER");
            System.exit(2);
        }
        HttpResponse<String> reply = checkIn(args[0]);
        if (reply.statusCode() >= 300) {
            System.err.println("Daybit answered " + reply.statusCode() + ": " + reply.body());
            System.exit(1);
        }
        System.out.writeBytes((reply.body() + "\n").getBytes(UTF_8));
    }
}
