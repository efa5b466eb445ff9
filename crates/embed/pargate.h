/* pargate's solver for games: JSON in, JSON out. docs/embedding.md lists the requests. */

#ifndef PARGATE_H
#define PARGATE_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Holds a hint under way and the last reply. Use each session from one thread at a time. */
typedef struct PargateSession PargateSession;

PargateSession *pargate_open(void);

/* Answers a NUL-terminated UTF-8 request. The reply is never NULL, and belongs to the session until
 * its next call. Any fault, a NULL argument too, is a reply with an "error" and a "code". */
const char *pargate_call(PargateSession *session, const char *request);

/* `size` zeroed bytes to write a request into, for hosts such as WebAssembly that cannot pass memory
 * of their own. They belong to the session until its next buffer. NULL if there is no room. */
char *pargate_buffer(PargateSession *session, size_t size);

/* Frees the session, which cancels its search. NULL is allowed. */
void pargate_close(PargateSession *session);

#ifdef __cplusplus
}
#endif

#endif
