/** A network's traffic since it was made. A batch is what its transport carries at once: one or more packets. */
export interface NetworkStats {
    /** The bytes of all batches sent, without the transport's own framing. */
    readonly bytesSent: number;
    /** The bytes of all batches that have arrived, without the transport's own framing. */
    readonly bytesReceived: number;
    /** How many batches were handed to the transport, heartbeats and replicated state included. */
    readonly batchesSent: number;
    /** How many batches have arrived, whether or not an `update` has handled them yet. */
    readonly batchesReceived: number;
    /** How many unreliable batches were not sent, because their connection was congested. */
    readonly batchesDropped: number;
}

/** @internal The counts as the connections write them. */
export class Traffic implements NetworkStats {
    bytesSent = 0;
    bytesReceived = 0;
    batchesSent = 0;
    batchesReceived = 0;
    batchesDropped = 0;
}
