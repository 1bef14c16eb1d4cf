//! Gathers the requests that arrive while one statement runs, and makes them the next statement.

use tokio::sync::{mpsc, oneshot};

use super::link::{out_of_reach, unanswered};
use crate::store::WriteError;

/// The way to a task that serves requests of one kind. The task ends when this is dropped.
pub(super) struct Batcher<Q, A>(mpsc::Sender<(Q, oneshot::Sender<Result<A, WriteError>>)>);

impl<Q: Send + 'static, A: Send + 'static> Batcher<Q, A> {
    /// The most requests that wait, and so the largest batch.
    const QUEUE: usize = 4096;

    /// `serve` gives an answer for each request, in their order. Its failure is that of them all.
    pub(super) fn start<F>(serve: impl Fn(Vec<Q>) -> F + Send + 'static) -> Self
    where
        F: Future<Output = Result<Vec<A>, WriteError>> + Send,
    {
        let (requests, mut queue) = mpsc::channel::<(Q, oneshot::Sender<_>)>(Self::QUEUE);
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while queue.recv_many(&mut batch, Self::QUEUE).await > 0 {
                let (requests, askers): (Vec<_>, Vec<_>) = batch.drain(..).unzip();
                let askers = askers.into_iter();
                match serve(requests).await {
                    Ok(answers) => askers.zip(answers).for_each(|(asker, answer)| _ = asker.send(Ok(answer))),
                    Err(error) => askers.for_each(|asker| _ = asker.send(Err(error.clone()))),
                }
            }
        });
        Self(requests)
    }

    /// Joins the next batch.
    pub(super) async fn ask(&self, request: Q) -> Result<A, WriteError> {
        let (answer, answered) = oneshot::channel();
        self.0.send((request, answer)).await.map_err(|_| out_of_reach())?;
        answered.await.map_err(|_| unanswered())?
    }
}
