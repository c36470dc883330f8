/* CHECK is linked into every submission, but must take over the standard
 * streams only in those that include this header. */
#ifndef NIMTAC_TAKE_STREAMS_H
#define NIMTAC_TAKE_STREAMS_H
#ifndef NIMTAC_CHECK_ALWAYS_LINKED

#ifdef __cplusplus
extern "C++"
#endif
void nimtac_check_take_streams(void);

__attribute__((constructor(101))) static void nimtac_check_start(void)
{
    nimtac_check_take_streams();
}

#endif
#endif
