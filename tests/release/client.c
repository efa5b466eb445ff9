/* A program written against the first release's header, linked with today's library. */

#include <stdio.h>
#include <string.h>

#include "pargate.h"

#define LEVEL "\"level\": {\"rows\": \"######|#@$ .#|######\", \"kind\": \"sokoban\", \"edge\": \"wall\", \"spare_goals\": true}"

/* Each request, and a part of its reply. */
static const char *const EXCHANGES[][2] = {
    {"{\"op\": \"board\", " LEVEL ", \"after\": \"rr\"}", "\"won\":true"},
    {"{\"op\": \"board\", " LEVEL ", \"position\": [\"######\", \"# @$.#\", \"######\"]}", "\"# @$.#\""},
    {"{\"op\": \"board\", \"level\": {\"rows\": [[1, 0]], \"goal\": [[0, 1]]}}", "\"kind\":\"tiles\""},
    {"{\"op\": \"solve\", " LEVEL ", \"algorithm\": \"bfs\", \"metric\": \"pushes\"}", "\"solution\":\"RR\""},
    {"{\"op\": \"solve\", " LEVEL ", \"budget\": 0}", "\"limit\":\"budget\""},
    {"{\"op\": \"trace\", " LEVEL "}", "{\"depth\":0,\"states\":1,\"players\":[[1,1]]}"},
    {"{\"op\": \"hint\", " LEVEL ", \"slice\": 100000}", "\"move\":\"R\""},
    {"{\"op\": \"cancel\"}", "{}"},
    {"{\"op\": \"board\", " LEVEL ", \"after\": \"l\"}", "is blocked\""},
    {"{\"op\": \"board\", \"level\": {\"rows\": \"#$.#\"}}", "\"verdict\":\"invalid\""},
    {"{\"op\": \"board\", \"level\": {\"rows\": \"#$.#\"}}", "\"findings\":[{\"code\":\"no-player\""},
};

int main(void) {
    PargateSession *session = pargate_open();
    size_t count = sizeof EXCHANGES / sizeof *EXCHANGES;
    for (size_t place = 0; place < count; place++) {
        const char *request = EXCHANGES[place][0];
        const char *wanted = EXCHANGES[place][1];
        char *buffer = pargate_buffer(session, strlen(request) + 1);
        const char *reply = pargate_call(session, strcpy(buffer, request));
        if (!strstr(reply, wanted)) {
            fprintf(stderr, "FAILED: %s\nwanted %s in %s\n", request, wanted, reply);
            return 1;
        }
    }
    pargate_close(session);
    printf("%zu requests of the first release hold in C\n", count);
    return 0;
}
