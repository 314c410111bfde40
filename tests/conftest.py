import signal

# A shell's background job ignores Ctrl-C, and would hand that on to the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
